import { Box, Button, Group, Paper, Text, TextInput } from "@mantine/core";
import { useSet } from "@mantine/hooks";
import { modals } from "@mantine/modals";
import { IconClipboardText, IconListTree, IconPlus } from "@tabler/icons-react";
import { Fragment, type ReactNode, useState } from "react";
import { api, byId } from "@/api/queries";
import type { ItemCoveredNode } from "@/api/schema";
import { useBank, useNodes } from "@/features/banks/useBank";
import { t } from "@/i18n";
import { Empty } from "@/ui/Status";
import { ArchivedNodes } from "./ArchivedNodes";
import classes from "./Curriculum.module.css";
import { NodeRow } from "./NodeRow";
import { OutlineForm } from "./OutlineForm";
import { childrenOf, depthOf, type Level } from "./tree";
import { useTreeEditing } from "./useTreeEditing";

/** A larger tree starts folded, which keeps the page quick. */
const unfoldedLimit = 150;

const below: Partial<Record<Level, Level>> = { unit: "topic", topic: "concept" };

export function CurriculumTab() {
  const bank = useBank();
  const nodes = useNodes(bank.id);
  const editing = useTreeEditing(bank, nodes);
  const children = childrenOf(nodes);
  const folded = useSet(nodes.length > unfoldedLimit ? [...children.keys()] : undefined);
  const paste = () =>
    modals.open({ title: t("Paste an outline"), size: "lg", children: <OutlineForm bankId={bank.id} /> });

  const branch = (parent: ItemCoveredNode | undefined, level: Level): ReactNode => (
    <>
      {children.get(parent?.id ?? 0)?.map((node) => {
        const next = below[level];
        const open = !folded.has(node.id);
        const toggle = () => (open ? folded.add(node.id) : folded.delete(node.id));
        return (
          <Fragment key={node.id}>
            <NodeRow node={node} editing={editing} fold={next && { open, toggle }} />
            {next && open && branch(node, next)}
          </Fragment>
        );
      })}
      {bank.editable && <Adder bankId={bank.id} parent={parent} level={level} />}
    </>
  );
  return (
    <>
      <Paper>
        {nodes.length === 0 ? (
          <Empty
            icon={IconListTree}
            title={t("What do you teach?")}
            text={t(
              "A unit has topics, and a topic has concepts: the small things that a student either knows or does not.",
            )}
          >
            {bank.editable && <Button onClick={paste}>{t("Paste an outline")}</Button>}
          </Empty>
        ) : (
          <Group p="sm" justify="space-between">
            <Text size="sm" c="dimmed">
              {t("A weight says how much something counts beside its neighbours.")}
            </Text>
            {bank.editable && (
              <Button variant="default" leftSection={<IconClipboardText size={16} />} onClick={paste}>
                {t("Paste an outline")}
              </Button>
            )}
          </Group>
        )}
        <Box style={{ overflowX: "auto" }} pb={4}>
          {nodes.length > 0 && (
            <div className={classes.head} aria-hidden>
              <span>{t("Unit, topic or concept")}</span>
              <span>{t("Weight")}</span>
              <span>{t("Share of parent")}</span>
              <span>{t("Items")}</span>
            </div>
          )}
          {branch(undefined, "unit")}
        </Box>
      </Paper>
      <div role="status" className="visually-hidden">
        {editing.announcement}
      </div>
      {bank.editable && <ArchivedNodes bankId={bank.id} />}
    </>
  );
}

const addLabels: Record<Level, string> = {
  unit: t("Add a unit"),
  topic: t("Add a topic"),
  concept: t("Add a concept"),
};

/** A button that becomes a box, which stays open for the next name. */
function Adder({ bankId, parent, level }: { bankId: number; parent?: ItemCoveredNode; level: Level }) {
  const [name, setName] = useState<string>();
  const add = api.useMutation("post", "/api/v1/banks/{id}/nodes");
  const label = parent
    ? t("{{action}} to {{name}}", { action: addLabels[level], name: parent.name })
    : addLabels[level];
  function save(next: string | undefined) {
    setName(next);
    if (!name?.trim()) return;
    add.mutate({ ...byId(bankId), body: { parent_id: parent?.id, name } }, { onError: () => setName(name) });
  }
  return (
    <Box ps={(parent ? 58 : 12) + depthOf[level] * 24} py={2}>
      {name === undefined ? (
        <Button
          variant="subtle"
          size="compact-sm"
          fw={500}
          leftSection={<IconPlus size={14} />}
          aria-label={label}
          onClick={() => setName("")}
        >
          {addLabels[level]}
        </Button>
      ) : (
        <TextInput
          size="xs"
          maw={360}
          autoFocus
          dir="auto"
          aria-label={label}
          placeholder={t("Type a name and press Enter")}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
          onBlur={() => save(undefined)}
          onKeyDown={({ key }) => {
            if (key === "Enter") save("");
            if (key === "Escape") setName(undefined);
          }}
        />
      )}
    </Box>
  );
}
