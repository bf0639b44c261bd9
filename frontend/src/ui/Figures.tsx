import { Box, Flex, Text } from "@mantine/core";

export interface Figure {
  label: string;
  value: string;
  /** What the value means, in plain words. */
  note?: string;
}

/** A row of headline numbers. */
export function Figures({ figures }: { figures: (Figure | false | undefined)[] }) {
  return (
    <Flex component="dl" m={0} wrap="wrap" columnGap={36} rowGap="sm">
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure.label}>
              <Text component="dt" size="xs" c="dimmed">
                {figure.label}
              </Text>
              <Box component="dd" m={0}>
                <Text fz="xl" fw={650} lh={1.3}>
                  {figure.value}
                </Text>
                {figure.note && <Text size="xs">{figure.note}</Text>}
              </Box>
            </div>
          ),
      )}
    </Flex>
  );
}
