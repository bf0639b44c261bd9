import { Button, Group, Modal, Stack } from "@mantine/core";
import { api } from "@/api/queries";
import type { TreeNode } from "@/api/schema";
import { t } from "@/i18n";
import { RichTextField } from "@/ui/RichTextInput";
import { useDraft } from "@/ui/useDraft";

export default function NoteDialog({ bankId, node, close }: { bankId: number; node: TreeNode; close(): void }) {
  const note = useDraft(`note:${node.id}`, node.note ?? "");
  const finish = () => {
    note.reset("");
    close();
  };
  const save = api.useMutation("patch", "/api/v1/banks/{id}/nodes/{node_id}", { onSuccess: finish });
  return (
    <Modal opened onClose={close} closeOnEscape={false} size="lg" title={node.name}>
      <Stack>
        <RichTextField
          label={t("Teaching note")}
          description={t("A short reminder, shown after a wrong answer in practice. It may have a picture or a sound.")}
          value={note.value}
          onChange={note.set}
        />
        <Group justify="flex-end">
          <Button variant="default" onClick={finish}>
            {t("Cancel")}
          </Button>
          <Button
            loading={save.isPending}
            onClick={() =>
              save.mutate({ params: { path: { id: bankId, node_id: node.id } }, body: { note: note.value } })
            }
          >
            {t("Save")}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
