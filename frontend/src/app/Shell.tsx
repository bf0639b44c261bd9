import {
  ActionIcon,
  AppShell,
  Badge,
  Box,
  Burger,
  Button,
  Group,
  NavLink,
  Text,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconLogout, IconMoon, IconSun, IconUserCircle } from "@tabler/icons-react";
import { Link, Outlet } from "@tanstack/react-router";
import { useEffect } from "react";
import { signOut } from "@/api/client";
import { t } from "@/i18n";
import { sendLeftovers } from "@/player/outbox";
import { Brand } from "@/ui/Brand";
import { LanguageMenu } from "@/ui/LanguageMenu";
import { ButtonLink } from "@/ui/links";
import { notifyError } from "@/ui/notify";
import { navigation } from "./navigation";
import { useCan, useSession } from "./session";

export function Shell() {
  const session = useSession();
  const can = useCan();
  const [opened, menu] = useDisclosure();
  const destinations = navigation.filter(({ needs }) => !needs || can(...needs));
  const userId = session.user?.id;
  useEffect(() => {
    if (userId) void sendLeftovers(userId);
  }, [userId]);
  const hasMenu = destinations.length > 1;
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={hasMenu ? { width: 200, breakpoint: "sm", collapsed: { mobile: !opened } } : undefined}
      padding={{ base: "sm", sm: "xl" }}
    >
      <AppShell.Header className="no-print">
        <a href="#main" className="skip-link">
          {t("Skip to the content")}
        </a>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          {hasMenu && <Burger opened={opened} onClick={menu.toggle} hiddenFrom="sm" size="sm" aria-label={t("Menu")} />}
          <Link to="/" style={{ textDecoration: "none" }}>
            <Brand />
          </Link>
          {session.demo.length > 0 && (
            <Badge color="yellow" visibleFrom="sm">
              {t("Sample school")}
            </Badge>
          )}
          <Box flex={1} />
          <LanguageMenu />
          <ColourSwitch />
          <ButtonLink to="/account" variant="subtle" color="gray" px="xs" leftSection={<IconUserCircle size={20} />}>
            <Text span inherit truncate>
              {session.user?.name}
            </Text>
          </ButtonLink>
          <SignOut />
        </Group>
      </AppShell.Header>
      {hasMenu && (
        <AppShell.Navbar p="xs" className="no-print" aria-label={t("Main")}>
          {destinations.map(({ to, label, icon: Icon }) => (
            <NavLink
              key={to}
              label={label}
              leftSection={<Icon size={19} stroke={1.7} />}
              onClick={menu.close}
              bdrs="md"
              renderRoot={(props) => <Link to={to} {...props} />}
            />
          ))}
        </AppShell.Navbar>
      )}
      <AppShell.Main id="main" tabIndex={-1}>
        <Box maw={hasMenu ? 1280 : 880} mx="auto">
          <Outlet />
        </Box>
      </AppShell.Main>
    </AppShell>
  );
}

function ColourSwitch() {
  const { toggleColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === "dark";
  const label = dark ? t("Use light colours") : t("Use dark colours");
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" size="lg" aria-label={label} onClick={toggleColorScheme}>
        {dark ? <IconSun size={19} /> : <IconMoon size={19} />}
      </ActionIcon>
    </Tooltip>
  );
}

function SignOut() {
  return (
    <Button
      variant="default"
      px="xs"
      flex="none"
      aria-label={t("Sign out")}
      onClick={() => signOut().catch(notifyError)}
    >
      <IconLogout size={18} />
      <Box visibleFrom="sm" component="span" ms={6}>
        {t("Sign out")}
      </Box>
    </Button>
  );
}
