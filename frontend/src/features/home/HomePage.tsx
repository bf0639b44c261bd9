import { Title } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { seeClasses, useCan, useIsStaff, useSession } from "@/app/session";
import { BankList } from "@/features/banks/BankList";
import { AssignmentList } from "@/features/results/AssignmentList";
import { ReviewQueue } from "@/features/review/ReviewPage";
import { t } from "@/i18n";
import { ButtonLink } from "@/ui/links";
import { Page } from "@/ui/Page";
import { FirstSteps } from "./FirstSteps";
import { SchoolSteps } from "./SchoolSteps";
import { Tasks } from "./Tasks";
import { Todo } from "./Todo";

export function HomePage() {
  const can = useCan();
  const isStaff = useIsStaff();
  const teaches = can(...seeClasses);
  return (
    <Page
      title={t("Hello, {{name}}", { name: useSession().user?.name ?? "" })}
      actions={
        can("tests.assign") ? (
          <ButtonLink to="/tests/new" leftSection={<IconPlus size={16} />}>
            {t("New test")}
          </ButtonLink>
        ) : (
          can("tests.take") && (
            <ButtonLink to="/marks" variant="default">
              {t("My marks")}
            </ButtonLink>
          )
        )
      }
    >
      {can("tests.take") && <Tasks quietIfNone={teaches || can("banks.read")} />}
      {isStaff && <Todo />}
      {teaches && ["tests.assign", "banks.read", "banks.write", "classes.manage"].every((p) => can(p)) && (
        <FirstSteps />
      )}
      {["users.manage", "school.settings", "classes.manage"].every((p) => can(p)) && <SchoolSteps />}
      {teaches && (
        <>
          <Title order={2}>{t("Assigned tests")}</Title>
          <AssignmentList />
        </>
      )}
      {!teaches && can("items.review") && (
        <>
          <Title order={2}>{t("To review")}</Title>
          <ReviewQueue />
        </>
      )}
      {!teaches && can("banks.read") && (
        <>
          <Title order={2}>{t("Item banks")}</Title>
          <BankList />
        </>
      )}
    </Page>
  );
}
