import { SimpleGrid, Text, TextInput } from "@mantine/core";
import { api } from "@/api/queries";
import type { DeliveryWindow } from "@/api/schema";
import { dateTime, t } from "@/i18n";
import { fromWallClock, toWallClock } from "./zone";

/** The school's time zone or, if it has set none, this computer's. Undefined while it loads. */
export function useZone(): string | undefined {
  const school = api.useQuery("get", "/api/v1/time-zone", {}, { staleTime: 60_000 }).data;
  return school && (school.time_zone || Intl.DateTimeFormat().resolvedOptions().timeZone);
}

export function windowText({ opens_at, closes_at }: DeliveryWindow, zone?: string): string {
  return [
    opens_at && t("Opens {{time}}", { time: dateTime(opens_at, zone) }),
    closes_at && t("Closes {{time}}", { time: dateTime(closes_at, zone) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function WindowInput({ value, onChange }: { value: DeliveryWindow; onChange(window: DeliveryWindow): void }) {
  const zone = useZone();
  if (!zone) return null;
  const { opens_at, closes_at } = value;
  const input = (end: "opens_at" | "closes_at", label: string, min: string) => (
    <TextInput
      type="datetime-local"
      label={label}
      min={min}
      max="2199-12-31T23:59"
      defaultValue={value[end] && toWallClock(value[end], zone)}
      onChange={({ currentTarget: { value: typed } }) =>
        onChange({ opens_at, closes_at, [end]: /^2\d{3}-/.test(typed) ? fromWallClock(typed, zone) : undefined })
      }
    />
  );
  const earliest = "2000-01-01T00:00";
  return (
    <div>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs" maw={520}>
        {input("opens_at", t("Opens"), earliest)}
        {input("closes_at", t("Closes"), opens_at ? toWallClock(Date.parse(opens_at) + 60_000, zone) : earliest)}
      </SimpleGrid>
      <Text size="xs" c="dimmed" mt={4}>
        {t("Both are optional. Time zone: {{zone}}.", { zone: zone.replaceAll("_", " ") })}
      </Text>
    </div>
  );
}
