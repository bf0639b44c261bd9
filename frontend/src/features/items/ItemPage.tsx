import { Alert, Button, Group, SimpleGrid } from "@mantine/core";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { Bank, Item, ItemContent, ItemDraft, ItemVersion } from "@/api/schema";
import { useBank, useNodes } from "@/features/banks/useBank";
import { CalibratedValues, LatestAnalysis } from "@/features/calibration/ItemCalibration";
import { ItemSource } from "@/features/gapfill/ItemParts";
import { Comments, WhereUsed } from "@/features/review/Discussion";
import { StatusActions } from "@/features/review/StatusActions";
import { plural, t } from "@/i18n";
import { notify } from "@/ui/notify";
import { Page } from "@/ui/Page";
import { useDraft } from "@/ui/useDraft";
import { ItemForm } from "./ItemForm";
import { editorOf } from "./types";
import { Versions } from "./Versions";

const backTo = (bank: Bank) =>
  ({ label: bank.name, link: { to: "/banks/$bankId/items", params: { bankId: bank.id } } }) as const;

/** An empty item of the same type, and with the same concepts, passage and tags, as another. */
function blankLike({
  content: { type, passage },
  links,
  tags,
}: Pick<ItemDraft, "links" | "tags"> & { content: Pick<ItemContent, "type" | "passage"> }): ItemDraft {
  return {
    content: { type, passage, stem: "", feedback: "", body: editorOf(type).start() },
    parameters: {},
    links,
    tags,
    all_needed: false,
  };
}

export function NewItemPage() {
  const bank = useBank();
  const navigate = useNavigate();
  const concepts = useNodes(bank.id).filter(({ level }) => level === "concept");
  const concept =
    useSearch({ from: "/app/banks/$bankId/items/new" }).concept ??
    (concepts.length === 1 ? concepts[0]?.id : undefined);
  const blank = blankLike({
    content: { type: "choice" },
    links: concept ? [{ concept_id: concept, importance: 2 }] : [],
  });
  const draft = useDraft(`item:${bank.id}:new`, blank);
  const [written, setWritten] = useState(0);
  async function save(another: boolean) {
    await client.POST("/api/v1/banks/{id}/items", { ...byId(bank.id), body: draft.value });
    draft.reset(blankLike(draft.value));
    setWritten(written + 1);
    if (another) return;
    notify(t("The item is saved."));
    await navigate(backTo(bank).link);
  }
  return (
    <Page
      title={t("New item")}
      back={backTo(bank)}
      subtitle={
        <span role="status">{written > 0 && plural(written, "{{count}} item saved", "{{count}} items saved")}</span>
      }
    >
      {draft.restored && <Restored discard={() => draft.reset(blank)} />}
      <ItemForm key={written} bank={bank} draft={draft.value} onChange={draft.set} save={save} />
    </Page>
  );
}

const editOf = ({ content, parameters, links, all_needed, version, tags, status }: Item) => ({
  tags,
  unfinished: status === "draft",
  content,
  parameters,
  links,
  all_needed,
  version,
});

export function ItemPage() {
  const bank = useBank();
  const navigate = useNavigate();
  const { itemId } = useParams({ from: "/app/banks/$bankId/items/$itemId" });
  const params = { path: { id: bank.id, item_id: itemId } };
  const item = api.useSuspenseQuery("get", "/api/v1/banks/{id}/items/{item_id}", { params }).data;
  const draft = useDraft<ItemDraft & { version: number }>(`item:${bank.id}:${itemId}`, editOf(item));
  async function save(another: boolean) {
    const saved = await body(client.PUT("/api/v1/banks/{id}/items/{item_id}", { params, body: draft.value }));
    draft.reset(editOf(saved));
    notify(t("Saved as version {{version}}.", { version: saved.version }));
    const search = { concept: saved.links[0]?.concept_id };
    await navigate(
      another ? { to: "/banks/$bankId/items/new", params: { bankId: bank.id }, search } : backTo(bank).link,
    );
  }
  function restore({ content, parameters, links, all_needed, version }: ItemVersion) {
    draft.set({ ...editOf(item), content, parameters, links, all_needed });
    notify(t("Version {{version}} is in the editor. Save it to make it the latest.", { version }));
    scrollTo({ top: 0 });
  }
  return (
    <Page
      title={bank.editable ? t("Edit item") : t("Item")}
      back={backTo(bank)}
      subtitle={t("Version {{version}}. Each edit is a new version; past results keep the one that was answered.", {
        version: item.version,
      })}
      actions={<StatusActions item={item} seen={draft.value.version} />}
    >
      {item.version > draft.value.version ? (
        <Overtaken
          keepMine={() => draft.set({ ...draft.value, version: item.version })}
          takeTheirs={() => draft.reset(editOf(item))}
        />
      ) : (
        draft.restored && <Restored discard={() => draft.reset(editOf(item))} />
      )}
      <ItemForm
        bank={bank}
        itemId={itemId}
        draft={draft.value}
        onChange={(changed) => draft.set({ ...draft.value, ...changed })}
        save={save}
        calibrated={<CalibratedValues item={item} editable={bank.editable} />}
      />
      <ItemSource item={item} />
      <LatestAnalysis item={item} />
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Comments item={item} />
        <WhereUsed item={item} />
      </SimpleGrid>
      <Versions bankId={bank.id} itemId={itemId} restore={bank.editable ? restore : undefined} />
    </Page>
  );
}

function Restored({ discard }: { discard(): void }) {
  return (
    <Alert color="yellow" py="xs">
      <Group justify="space-between">
        {t("This is what you had typed and not yet saved.")}
        <Button size="xs" variant="default" onClick={discard}>
          {t("Discard it")}
        </Button>
      </Group>
    </Alert>
  );
}

function Overtaken({ keepMine, takeTheirs }: { keepMine(): void; takeTheirs(): void }) {
  return (
    <Alert color="yellow" title={t("Someone saved this item while you were editing")}>
      <Group>
        {t("The history below shows what they changed.")}
        <Button size="xs" variant="default" onClick={takeTheirs}>
          {t("Load theirs")}
        </Button>
        <Button size="xs" variant="default" onClick={keepMine}>
          {t("Keep mine, to save on top")}
        </Button>
      </Group>
    </Alert>
  );
}
