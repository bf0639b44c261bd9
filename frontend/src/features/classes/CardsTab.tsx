import { Alert, Button, Checkbox, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconPrinter } from "@tabler/icons-react";
import { QRCodeSVG } from "qrcode.react";
import { useState } from "react";
import { api, byId } from "@/api/queries";
import type { RosterCard } from "@/api/schema";
import { plural, t } from "@/i18n";
import { Section } from "@/ui/Page";
import classes from "./Cards.module.css";
import { useClass, useStudents } from "./useClass";

export function CardsTab() {
  const { id, name } = useClass();
  const students = useStudents(id).filter(({ former }) => !former);
  const [chosen, setChosen] = useState(
    students.filter(({ has_card }) => !has_card).map((student) => String(student.id)),
  );
  const issue = api.useMutation("post", "/api/v1/classes/{id}/cards", { onSuccess: () => setChosen([]) });
  if (issue.data) return <Sheet cards={issue.data} className={name} done={issue.reset} />;

  const replacing = students.filter((student) => student.has_card && chosen.includes(String(student.id))).length;
  const all = chosen.length === students.length;
  return (
    <Section
      title={t("Who needs a card?")}
      hint={t("A card has a code to type and a QR code to scan. One card works in all of a student’s classes.")}
      actions={
        <Button variant="subtle" onClick={() => setChosen(all ? [] : students.map((student) => String(student.id)))}>
          {all ? t("Choose none") : t("Choose all")}
        </Button>
      }
    >
      <Checkbox.Group aria-label={t("Students")} value={chosen} onChange={setChosen}>
        <SimpleGrid cols={{ base: 1, xs: 2, md: 4 }} verticalSpacing="xs">
          {students.map((student) => (
            <Checkbox
              key={student.id}
              value={String(student.id)}
              label={student.name}
              description={student.has_card && t("Has a card")}
            />
          ))}
        </SimpleGrid>
      </Checkbox.Group>
      {replacing > 0 && (
        <Alert color="yellow">
          {plural(
            replacing,
            "{{count}} old card will stop working, and its student will be signed out.",
            "{{count}} old cards will stop working, and their students will be signed out.",
          )}
        </Alert>
      )}
      <Button
        w="fit-content"
        disabled={chosen.length === 0}
        loading={issue.isPending}
        onClick={() => issue.mutate({ ...byId(id), body: { student_ids: chosen.map(Number) } })}
      >
        {plural(chosen.length, "Make {{count}} card", "Make {{count}} cards")}
      </Button>
    </Section>
  );
}

function Sheet({ cards, className, done }: { cards: RosterCard[]; className: string; done(): void }) {
  return (
    <Stack>
      <Stack className="no-print">
        {["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && (
          <Alert color="yellow">
            {t(
              "The address on these cards works only on this computer. The codes work anywhere. For QR codes that tablets can scan, open Ogive at its classroom address before making cards.",
            )}
          </Alert>
        )}
        <Group>
          <Button leftSection={<IconPrinter size={16} />} onClick={() => print()}>
            {t("Print")}
          </Button>
          <Button variant="default" onClick={done}>
            {t("Done")}
          </Button>
          <Text size="sm" c="dimmed">
            {t("Print them now: codes are shown only this once. A lost card can be replaced.")}
          </Text>
        </Group>
      </Stack>
      <ul className={classes.sheet} aria-label={t("Sign-in cards")}>
        {cards.map(({ student_id, name, code }) => (
          <li key={student_id} className={classes.card}>
            <QRCodeSVG
              value={`${location.origin}/sign-in#${code}`}
              size={96}
              title={t("QR code for {{name}}", { name })}
            />
            <div>
              <div className={classes.name} dir="auto">
                {name}
              </div>
              <div>{className}</div>
              <div className={classes.code}>{code}</div>
              <div>{location.host}</div>
            </div>
          </li>
        ))}
      </ul>
    </Stack>
  );
}
