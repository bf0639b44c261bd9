import { Button, CopyButton, Group, TextInput } from "@mantine/core";
import { t } from "@/i18n";

/** A value to be pasted somewhere else. */
export function CopyField({ label, value }: { label: string; value: string }) {
  return (
    <Group align="flex-end" gap="xs" wrap="nowrap">
      <TextInput flex={1} label={label} value={value} readOnly onFocus={(event) => event.currentTarget.select()} />
      {/* Browsers offer the clipboard only over HTTPS. */}
      {isSecureContext && (
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? t("Copied") : t("Copy")}
            </Button>
          )}
        </CopyButton>
      )}
    </Group>
  );
}
