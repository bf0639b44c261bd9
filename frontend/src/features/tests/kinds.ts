import { type Icon, IconBarbell, IconFileText, IconRulerMeasure, IconStethoscope } from "@tabler/icons-react";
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
    kind: "fixed",
    label: t("Fixed form"),
    description: t("A classic quiz or exam, for points. Students can go back and change their answers."),
    icon: IconFileText,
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
