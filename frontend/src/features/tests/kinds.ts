import { type Icon, IconBarbell, IconRulerMeasure, IconStethoscope } from "@tabler/icons-react";
import { t } from "@/i18n";

export interface Kind {
  kind: string;
  label: string;
  description: string;
  icon: Icon;
}

const diagnostic: Kind = {
  kind: "diagnostic",
  label: t("Diagnostic test"),
  description: t("Finds out which concepts each student knows, in as few questions as it can."),
  icon: IconStethoscope,
};

export const kinds: Kind[] = [
  diagnostic,
  {
    kind: "ability",
    label: t("Ability test"),
    description: t("Gives each student one score, on a scale that holds from term to term."),
    icon: IconRulerMeasure,
  },
  {
    kind: "practice",
    label: t("Practice"),
    description: t("Gives feedback at once, starts from earlier results, and goes on until mastery."),
    icon: IconBarbell,
  },
];

export function kindOf(kind: string): Kind {
  return kinds.find((known) => known.kind === kind) ?? diagnostic;
}
