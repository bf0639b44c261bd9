import { Alert, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { api, byId } from "@/api/queries";
import type { ItemContent } from "@/api/schema";
import { t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { readableTitle } from "./words";

/** Points out near-duplicates while an item is written. */
export function Similar({ bankId, itemId, content }: { bankId: number; itemId?: number; content: ItemContent }) {
  const [body] = useDebouncedValue(content, 600);
  const found = api.useQuery("post", "/api/v1/banks/{id}/similar-items", { ...byId(bankId), body }, { gcTime: 0 }).data;
  const others = found?.filter(({ id }) => id !== itemId) ?? [];
  if (others.length === 0) return null;
  return (
    <Alert color="yellow" role="note" title={t("The bank has items much like this one")}>
      <Stack gap={4}>
        {others.map(({ id, title }) => (
          <TextLink
            key={id}
            to="/banks/$bankId/items/$itemId"
            params={{ bankId, itemId: id }}
            target="_blank"
            c="inherit"
            underline="always"
            lineClamp={1}
            mih={24}
          >
            {readableTitle(title)}
          </TextLink>
        ))}
      </Stack>
    </Alert>
  );
}
