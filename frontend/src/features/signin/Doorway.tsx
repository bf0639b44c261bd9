import { Center, Paper, Stack, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { t } from "@/i18n";
import { Brand } from "@/ui/Brand";
import { LanguageMenu } from "@/ui/LanguageMenu";

/** The frame of the screens that come before signing in. */
export function Doorway({ title, children }: { title: string; children: ReactNode }) {
  useDocumentTitle(t("{{title}} · Ogive", { title }));
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w={420} maw="100%" align="center">
        <Brand size={40} />
        <Paper p="xl" w="100%">
          <Stack>
            <Title order={1}>{title}</Title>
            {children}
          </Stack>
        </Paper>
        <LanguageMenu />
      </Stack>
    </Center>
  );
}

/** Goes on after signing in, and only ever to a page of this site. */
export function enter(next = "/"): void {
  const here = location.origin;
  const target = new URL(next.startsWith("/") ? here + next : here);
  location.replace(target.href);
}
