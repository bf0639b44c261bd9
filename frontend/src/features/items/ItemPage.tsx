import { Alert, Button, Group } from "@mantine/core";
import { useNavigate, useParams, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { body, client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { Bank, Item, ItemDraft } from "@/api/schema";
import { useBank } from "@/features/banks/useBank";
import { CalibratedValues, LatestAnalysis } from "@/features/calibration/ItemCalibration";
import { plural, t } from "@/i18n";
import { MoreMenu } from "@/ui/MoreMenu";
import { notify } from "@/ui/notify";
import { Page } from "@/ui/Page";
import { useDraft } from "@/ui/useDraft";
import { ItemForm } from "./ItemForm";
import { editorOf } from "./types";
import { Versions } from "./Versions";

const backTo = (bank: Bank) =>
  ({ label: bank.name, link: { to: "/banks/$bankId/items", params: { bankId: bank.id } } }) as const;

/** An empty item of the same type, and on the same concepts, as another. */
function blankLike(type: string, links: ItemDraft["links"]): ItemDraft {
  return {
    content: { type, stem: "", feedback: "", body: editorOf(type).start() },
    parameters: {},
    links,
    all_needed: false,
  };
}

export function NewItemPage() {
  const bank = useBank();
  const navigate = useNavigate();
  const { concept } = useSearch({ from: "/app/banks/$bankId/items/new" });
  const blank = blankLike("choice", concept ? [{ concept_id: concept, importance: 2 }] : []);
  const draft = useDraft(`item:${bank.id}:new`, blank);
  const [written, setWritten] = useState(0);
  async function save(another: boolean) {
    const { content, links } = draft.value;
    await client.POST("/api/v1/banks/{id}/items", { ...byId(bank.id), body: draft.value });
    draft.reset(blankLike(content.type, links));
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

const editOf = ({ content, parameters, links, all_needed, version }: Item) => ({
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
  const archive = api.useMutation("patch", "/api/v1/banks/{id}/items/{item_id}");
  async function save(another: boolean) {
    const saved = await body(client.PUT("/api/v1/banks/{id}/items/{item_id}", { params, body: draft.value }));
    draft.reset(editOf(saved));
    notify(t("Saved as version {{version}}.", { version: saved.version }));
    const search = { concept: saved.links[0]?.concept_id };
    await navigate(
      another ? { to: "/banks/$bankId/items/new", params: { bankId: bank.id }, search } : backTo(bank).link,
    );
  }
  const toggleArchived = () => archive.mutate({ params, body: { archived: !item.archived } });
  return (
    <Page
      title={bank.editable ? t("Edit item") : t("Item")}
      back={backTo(bank)}
      subtitle={t("Version {{version}}. Each edit is a new version; past results keep the one that was answered.", {
        version: item.version,
      })}
      actions={
        bank.editable && (
          <MoreMenu
            of={t("this item")}
            actions={[{ label: item.archived ? t("Restore") : t("Archive"), onClick: toggleArchived }]}
          />
        )
      }
    >
      {item.archived && <Alert color="yellow">{t("This item is archived, so new attempts do not use it.")}</Alert>}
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
        draft={draft.value}
        onChange={(changed) => draft.set({ ...draft.value, ...changed })}
        save={save}
        calibrated={<CalibratedValues item={item} editable={bank.editable} />}
      />
      <LatestAnalysis item={item} />
      <Versions bankId={bank.id} itemId={itemId} />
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
        {t("Their version is listed below.")}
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
