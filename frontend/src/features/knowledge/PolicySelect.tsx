import { Select } from "@mantine/core";
import type { KnowledgeClass } from "@/api/schema";
import { t } from "@/i18n";

export type Policy = KnowledgeClass["policy"];

export function PolicySelect({ value, onChange }: { value: Policy; onChange(policy: Policy): void }) {
  const policies: { value: Policy; label: string }[] = [
    { value: "expectimax", label: t("The greatest expected gain") },
    { value: "mixing", label: t("Taking the concepts in turn") },
    { value: "blocking", label: t("One concept at a time") },
  ];
  return (
    <Select
      label={t("Choose each question by")}
      maw={380}
      value={value}
      onChange={(chosen) => onChange(policies.find((policy) => policy.value === chosen)?.value ?? value)}
      data={policies}
    />
  );
}
