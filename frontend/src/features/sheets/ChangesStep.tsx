import { Checkbox, Text } from "@mantine/core";
import { markText, states } from "@/features/gradebook/marks";
import { plural, say, t } from "@/i18n";
import { Section } from "@/ui/Page";
import { PagedTable } from "./PagedTable";
import type { StepProps } from "./upload";

export function ProblemsStep({ preview: { problems } }: StepProps) {
  if (problems.length === 0) return null;
  return (
    <Section title={t("Worth a look")}>
      <PagedTable head={[t("Where"), t("What")]} rows={problems} cells={({ where, reason }) => [where, say(reason)]} />
    </Section>
  );
}

export function ChangesStep({ preview, choices, choose, ofMarks }: StepProps) {
  const { summary, changes, new_categories: categories, new_classes: classes } = preview;
  if (changes.length + categories.length + classes.length === 0) return null;
  const shown = (value: string) =>
    (value in states || (ofMarks && /^-?\d/.test(value)) ? markText(value) : value) || "–";
  return (
    <Section
      title={t("What will change")}
      hint={
        ofMarks && summary.unchanged > 0
          ? plural(
              summary.unchanged,
              "{{count}} mark is already so. A blank leaves the old mark.",
              "{{count}} marks are already so. A blank leaves the old mark.",
            )
          : undefined
      }
    >
      {classes.length > 0 && <Text size="sm">{t("New classes: {{names}}", { names: classes.join(", ") })}</Text>}
      {categories.length > 0 && (
        <Checkbox
          label={t("Add the file’s categories: {{names}}", { names: categories.join(", ") })}
          description={t("They start with equal weights, which you then set under “Categories and scale”.")}
          checked={choices.create_categories ?? false}
          onChange={(event) => choose({ create_categories: event.currentTarget.checked })}
        />
      )}
      {(summary.kept_overrides > 0 || choices.replace_overrides) && (
        <Checkbox
          label={t("Also replace the marks that a teacher corrected by hand")}
          checked={choices.replace_overrides ?? false}
          onChange={(event) => choose({ replace_overrides: event.currentTarget.checked })}
        />
      )}
      <PagedTable
        head={[ofMarks ? t("Student") : t("Person"), t("Column"), t("Now"), t("After the import")]}
        rows={changes}
        cells={({ person, what, before, after, kept }) => [
          person || t("Maximum"),
          what,
          shown(before),
          kept
            ? t("{{mark}} stays, corrected by hand. The file has {{other}}.", {
                mark: shown(before),
                other: shown(after),
              })
            : shown(after),
        ]}
      />
      {summary.added + summary.changed > changes.length && (
        <Text size="xs" c="dimmed">
          {t("The first thousand changes and additions are listed.")}
        </Text>
      )}
    </Section>
  );
}
