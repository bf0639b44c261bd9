import { ActionIcon, Badge, Box, Group, Progress, Text, TextInput } from "@mantine/core";
import { IconChevronDown, IconChevronRight, IconGripVertical, IconNotes } from "@tabler/icons-react";
import { useNavigate } from "@tanstack/react-router";
import { type DragEvent, type KeyboardEvent, lazy, Suspense, useState } from "react";
import { ApiError } from "@/api/client";
import type { ItemCoveredNode } from "@/api/schema";
import { percent, plain, plural, t } from "@/i18n";
import { TextLink } from "@/ui/links";
import { MoreMenu } from "@/ui/MoreMenu";
import { notifyError } from "@/ui/notify";
import classes from "./Curriculum.module.css";
import { depthOf, levelNames } from "./tree";
import { handleId, type TreeEditing } from "./useTreeEditing";

// The editor is large, and most visits do not need it.
const NoteDialog = lazy(() => import("./NoteDialog"));

interface Props {
  node: ItemCoveredNode;
  editing: TreeEditing;
  fold?: { open: boolean; toggle(): void };
}

export function NodeRow({ node, editing, fold }: Props) {
  const { editable, id: bankId } = editing.bank;
  const navigate = useNavigate();
  const [over, setOver] = useState(false);
  const [noting, setNoting] = useState(false);
  const { name } = node;
  function onDragOver(event: DragEvent) {
    if (!editing.accepts(node)) return;
    event.preventDefault();
    setOver(true);
  }
  function onDrop(event: DragEvent) {
    event.preventDefault();
    setOver(false);
    editing.drop(node);
  }
  function setWeight(typed: string) {
    const weight = Number(typed.replace(",", ".").replace("%", ""));
    if (Number.isFinite(weight)) editing.change(node, { weight });
    else notifyError(new ApiError(t("A weight is a number, such as 2 or 25."), "invalid"));
  }
  const write = () => navigate({ to: "/banks/$bankId/items/new", params: { bankId }, search: { concept: node.id } });
  return (
    <Box
      className={classes.row}
      role="group"
      aria-label={`${levelNames[node.level]}: ${name}`}
      mod={{ level: node.level, over }}
      onDragOver={onDragOver}
      onDragLeave={() => setOver(false)}
      onDrop={onDrop}
    >
      <Group gap={0} wrap="nowrap" ps={depthOf[node.level] * 24} className={classes.name}>
        {editable && <Handle node={node} editing={editing} />}
        {fold ? (
          <ActionIcon
            variant="subtle"
            color="gray"
            size={24}
            aria-label={t("Contents of {{name}}", { name })}
            aria-expanded={fold.open}
            onClick={fold.toggle}
          >
            {fold.open ? <IconChevronDown size={16} /> : <IconChevronRight size={16} />}
          </ActionIcon>
        ) : (
          <Box w={24} />
        )}
        <InPlace
          label={t("Name")}
          value={name}
          editable={editable}
          save={(typed) => editing.change(node, { name: typed })}
        />
        {node.note && <IconNotes size={16} role="img" aria-label={t("Has a teaching note")} color="var(--ink-soft)" />}
      </Group>
      <InPlace label={t("Weight")} value={plain(node.weight)} editable={editable} save={setWeight} />
      <Group gap="xs" wrap="nowrap">
        <Progress value={node.share * 100} size="sm" flex={1} aria-label={t("Share of parent")} />
        <Text size="sm" w={40} ta="end">
          {percent(node.share)}
        </Text>
      </Group>
      <Group gap="xs" fz="sm" wrap="nowrap">
        <TextLink to="/banks/$bankId/items" params={{ bankId }} search={{ node: node.id }}>
          {plural(node.items, "{{count}} item", "{{count}} items")}
        </TextLink>
        {node.level === "concept" && (
          <Badge color={node.items < node.needed ? "yellow" : "gray"} fw={500}>
            {node.items < node.needed
              ? t("needs {{more}} more", { more: node.needed - node.items })
              : t("{{needed}} is enough", { needed: node.needed })}
          </Badge>
        )}
      </Group>
      {editable && (
        <MoreMenu
          inRow
          of={name}
          actions={[
            node.level === "concept" && { label: t("Write an item"), onClick: write },
            node.level === "concept" && { label: t("Teaching note"), onClick: () => setNoting(true) },
            { label: t("Move up"), onClick: () => editing.step(node, -1) },
            { label: t("Move down"), onClick: () => editing.step(node, 1) },
            { label: t("Archive"), onClick: () => editing.change(node, { archived: true }) },
          ]}
        />
      )}
      <Suspense>{noting && <NoteDialog bankId={bankId} node={node} close={() => setNoting(false)} />}</Suspense>
    </Box>
  );
}

function Handle({ node, editing }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    editing.step(node, event.key === "ArrowUp" ? -1 : 1);
  }
  function onDragStart(event: DragEvent<HTMLElement>) {
    event.dataTransfer.setData("application/x-ogive-node", String(node.id));
    event.dataTransfer.setDragImage(event.currentTarget.parentElement ?? event.currentTarget, 30, 16);
    editing.drag(node);
  }
  const label = t("Move {{name}}: drag, or press the up and down arrows", { name: node.name });
  // Firefox does not drag a <button>.
  return (
    <ActionIcon
      component="div"
      role="button"
      tabIndex={0}
      id={handleId(node)}
      variant="subtle"
      color="gray"
      size={24}
      style={{ cursor: "grab" }}
      aria-label={label}
      title={label}
      draggable
      onDragStart={onDragStart}
      onDragEnd={() => editing.drag(undefined)}
      onKeyDown={onKeyDown}
    >
      <IconGripVertical size={15} color="var(--control-line)" />
    </ActionIcon>
  );
}

/** Text that is edited where it stands. Enter or leaving saves it, and Escape undoes. */
function InPlace({
  label,
  value,
  editable,
  save,
}: {
  label: string;
  value: string;
  editable: boolean;
  save(typed: string): void;
}) {
  const [edit, setEdit] = useState<{ from: string; typed: string; sent?: boolean }>();
  const current = edit?.from === value ? edit : undefined;
  if (edit && !current) setEdit(undefined);
  function commit() {
    if (!current || current.sent || current.typed === value) return;
    setEdit({ ...current, sent: true });
    save(current.typed);
  }
  return (
    <TextInput
      variant="unstyled"
      flex={1}
      dir="auto"
      aria-label={label}
      readOnly={!editable}
      classNames={{ input: classes.input }}
      value={current?.typed ?? value}
      onChange={(event) => setEdit({ from: value, typed: event.currentTarget.value })}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === "Enter") commit();
        if (key === "Escape") setEdit(undefined);
      }}
    />
  );
}
