import { type CSSVariablesResolver, createTheme } from "@mantine/core";
import { decimal, t } from "@/i18n";

const chart = { defaultProps: { valueFormatter: (value: number) => decimal(value, 4) } };

export const theme = createTheme({
  primaryColor: "brand",
  primaryShade: { light: 7, dark: 7 },
  colors: {
    brand: [
      "#eef8f7",
      "#d9efed",
      "#b2dedb",
      "#7ed0cb",
      "#55b8b3",
      "#329d99",
      "#1b8381",
      "#0f6b6b",
      "#0b5757",
      "#084545",
    ],
    red: ["#fff1ec", "#fde0d6", "#fbc3b1", "#ffa98f", "#f58565", "#e2623e", "#c94a26", "#ae3817", "#96290f", "#781f09"],
    dark: [
      "#e4eaea",
      "#c3cdcc",
      "#a5b2b1",
      "#778484",
      "#414d4d",
      "#333e3e",
      "#252f2f",
      "#1d2525",
      "#141a1a",
      "#0e1313",
    ],
  },
  black: "#1c2626",
  fontFamily: "var(--font)",
  headings: {
    fontWeight: "650",
    sizes: { h1: { fontSize: "1.6rem" }, h2: { fontSize: "1.15rem" }, h3: { fontSize: "1rem" } },
  },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    Paper: { defaultProps: { withBorder: true } },
    Table: { defaultProps: { verticalSpacing: "xs", horizontalSpacing: "md" } },
    Badge: { defaultProps: { variant: "light", tt: "none", fw: 600 } },
    Modal: { defaultProps: { closeOnClickOutside: false, closeButtonProps: { "aria-label": t("Close") } } },
    PasswordInput: { defaultProps: { visibilityToggleButtonProps: { "aria-label": t("Show the password") } } },
    LineChart: chart,
    BarChart: chart,
    Progress: { defaultProps: { color: "brand.5" } },
    Select: { defaultProps: { allowDeselect: false } },
    NumberInput: {
      defaultProps: {
        hideControls: true,
        decimalSeparator: decimal(1.5).charAt(1),
        allowedDecimalSeparators: [".", ","],
      },
    },
  },
});

// Mantine's own greys fail contrast checks.
const readable = {
  "--mantine-color-dimmed": "var(--ink-soft)",
  "--mantine-color-placeholder": "var(--ink-soft)",
  "--mantine-color-error": "var(--bad-ink)",
  "--mantine-color-anchor": "var(--brand-ink)",
  "--mantine-color-yellow-light": "var(--unsure-wash)",
  "--mantine-color-yellow-light-color": "var(--unsure-ink)",
};

export const cssVariables: CSSVariablesResolver = () => ({ variables: {}, light: readable, dark: readable });
