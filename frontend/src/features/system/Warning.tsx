import { Text } from "@mantine/core";
import type { ReactNode } from "react";

export function Warning({ children }: { children: ReactNode }) {
  return (
    <Text role="alert" size="sm" p="sm" bdrs="sm" c="var(--bad-ink)" bg="var(--bad-wash)">
      {children}
    </Text>
  );
}
