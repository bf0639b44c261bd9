import { linkOptions } from "@tanstack/react-router";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { Section } from "@/ui/Page";
import { Steps } from "./Steps";

/** The way from an empty school to a first test. It goes away once one is assigned. */
export function FirstSteps() {
  const assignments = api.useQuery("get", "/api/v1/assignments", { params: { query: { per_page: 1 } } }).data;
  const enabled = assignments?.total === 0;
  const banks = api.useQuery("get", "/api/v1/banks", {}, { enabled }).data?.rows;
  const classes = api.useQuery("get", "/api/v1/classes", {}, { enabled }).data?.rows;
  if (!enabled || !banks || !classes) return null;

  const planned = banks.find((bank) => bank.concepts > 0);
  const steps = [
    {
      title: t("Plan a unit"),
      text: t("Make an item bank, and list its topics and concepts."),
      done: planned !== undefined,
      link: linkOptions({ to: "/banks" }),
    },
    {
      title: t("Write items"),
      text: t("About four questions for each concept are enough to start."),
      done: banks.some((bank) => bank.items > 0),
      link: planned
        ? linkOptions({ to: "/banks/$bankId/items/new", params: { bankId: planned.id } })
        : linkOptions({ to: "/banks" }),
    },
    {
      title: t("Add a class"),
      text: t("Paste a list of names, and print their sign-in cards."),
      done: classes.some((group) => group.students > 0),
      link: linkOptions({ to: "/classes" }),
    },
    {
      title: t("Assign a test"),
      text: t("It adapts to each student, and shows you who knows what."),
      done: false,
      link: linkOptions({ to: "/tests/new" }),
    },
  ];
  return (
    <Section title={t("Four steps to your first test")}>
      <Steps steps={steps} />
      <TextLink to="/gap-fill/exercises/new" fz="sm" fw={600} w="fit-content">
        {t("Teaching a language? Paste a text, and Ogive does the first two steps.")}
      </TextLink>
    </Section>
  );
}
