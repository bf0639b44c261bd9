import { ActionIcon, Menu } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { t } from "@/i18n";

export interface MenuAction {
  label: string;
  onClick(): void;
}

/** The less common things that can be done to something. */
export function MoreMenu({ of, actions, inRow }: { of: string; actions: (MenuAction | false)[]; inRow?: boolean }) {
  return (
    <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ActionIcon
          variant={inRow ? "subtle" : "default"}
          color="gray"
          size={inRow ? "md" : 36}
          aria-label={t("More for {{name}}", { name: of })}
        >
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <MenuActions actions={actions} />
    </Menu>
  );
}

export function MenuActions({ actions }: { actions: (MenuAction | false)[] }) {
  return (
    <Menu.Dropdown>
      {actions.map(
        (action) =>
          action && (
            <Menu.Item key={action.label} onClick={action.onClick}>
              {action.label}
            </Menu.Item>
          ),
      )}
    </Menu.Dropdown>
  );
}
