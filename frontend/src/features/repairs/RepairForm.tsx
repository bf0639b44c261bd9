import { Button, Checkbox, Radio, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useMemo, useState } from "react";
import { messageOf } from "@/api/client";
import { api } from "@/api/queries";
import type { RegradeAnswers, RegradeEffect } from "@/api/schema";
import { plural, t } from "@/i18n";
import { steadyRows } from "@/ui/listing";
import { notify } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { KeyEditor } from "./KeyEditor";
import { Moves } from "./Moves";
import type { ItemPath, Remedy } from "./words";

/** Picks a remedy, and shows whose scores it would move before it is applied. */
export function RepairForm({ item, path }: { item: RegradeAnswers; path: ItemPath }) {
  const [remedy, setRemedy] = useState<Remedy>();
  const [body, setBody] = useState((item.bank_key ?? item.key).body);
  const [replaceMarks, setReplaceMarks] = useState(false);
  const [onlyHere, setOnlyHere] = useState(false);
  const [reason, setReason] = useState("");
  const hasKey = item.key.type !== "essay";
  const repair = useMemo(
    () => ({
      remedy,
      key: remedy === "rekey" && hasKey ? { ...item.key, body } : undefined,
      replace_marks: replaceMarks,
      only_here: onlyHere,
    }),
    [remedy, hasKey, item.key, body, replaceMarks, onlyHere],
  );
  const [settled] = useDebouncedValue(repair, 200);
  const preview = api.useQuery(
    "post",
    "/api/v1/assignments/{id}/items/{item_id}/repair-preview",
    { ...path, body: settled },
    { ...steadyRows, enabled: settled.remedy !== undefined, gcTime: 0 },
  );
  const apply = api.useMutation("post", "/api/v1/assignments/{id}/items/{item_id}/repairs", {
    onSuccess: ({ moves }) => {
      setRemedy(undefined);
      notify(plural(moves.length, "Repaired. {{count}} score changed.", "Repaired. {{count}} scores changed."));
    },
  });
  const effect = preview.error ? undefined : preview.data;
  const previewed = settled === repair && !preview.isPlaceholderData;
  return (
    <Section title={t("Repair")} hint={t("Scores, abilities, mastery and the gradebook follow. No answer is changed.")}>
      <Radio.Group aria-label={t("Remedy")} value={remedy ?? null} onChange={(picked) => setRemedy(picked as Remedy)}>
        <Stack gap="xs">
          {(hasKey || item.remedy !== "rekey") && (
            <Radio
              value="rekey"
              label={item.remedy === "rekey" ? t("Correct the key") : t("Count the item again")}
              description={t("Every answer is marked again.")}
            />
          )}
          <Radio value="drop" label={t("Drop the item")} description={t("It counts neither for nor against anyone.")} />
          <Radio
            value="credit"
            label={t("Give full credit")}
            description={t("Everyone who was asked it counts as right.")}
          />
        </Stack>
      </Radio.Group>
      {remedy === "rekey" && hasKey && (
        <Stack gap="sm">
          {item.bank_key && <Text size="sm">{t("The key was changed in the bank since. That key is filled in.")}</Text>}
          <KeyEditor type={item.key.type} body={body} onChange={setBody} />
        </Stack>
      )}
      {remedy && (
        <>
          {preview.error && (
            <Text role="alert" size="sm" c="var(--bad-ink)">
              {messageOf(preview.error)}
            </Text>
          )}
          {effect && <Summary effect={effect} />}
          {effect && effect.hand_marked > 0 && (
            <Checkbox
              label={plural(
                effect.hand_marked,
                "Also replace {{count}} mark given by hand",
                "Also replace {{count}} marks given by hand",
              )}
              checked={replaceMarks}
              onChange={(event) => setReplaceMarks(event.currentTarget.checked)}
            />
          )}
          {(onlyHere || (effect?.classes.length ?? 0) > 1) && (
            <Checkbox
              label={t("Only in this class")}
              checked={onlyHere}
              onChange={(event) => setOnlyHere(event.currentTarget.checked)}
            />
          )}
          <TextInput
            label={t("Reason, for the record")}
            dir="auto"
            maxLength={500}
            value={reason}
            onChange={(event) => setReason(event.currentTarget.value)}
          />
          <Button
            w="fit-content"
            disabled={!previewed || !effect?.changes}
            loading={apply.isPending}
            onClick={() => apply.mutate({ ...path, body: { ...repair, reason } })}
          >
            {t("Apply the repair")}
          </Button>
        </>
      )}
    </Section>
  );
}

function Summary({ effect }: { effect: RegradeEffect }) {
  const { changes, moves, classes, running, other_wording, in_bank } = effect;
  const notes = [
    classes.length > 1 && t("It reaches {{classes}}.", { classes: classes.join(", ") }),
    running > 0 &&
      plural(running, "{{count}} unfinished attempt follows it too.", "{{count}} unfinished attempts follow it too."),
    other_wording > 0 &&
      plural(
        other_wording,
        "{{count}} answer to another wording keeps its own key.",
        "{{count}} answers to another wording keep their own key.",
      ),
    in_bank && t("The key is corrected in the bank as well."),
  ];
  return (
    <>
      <div role="status">
        <Text fw={600}>
          {changes
            ? plural(moves.length, "{{count}} score would move", "{{count}} scores would move")
            : t("Nothing would change")}
        </Text>
        {changes && <Text size="sm">{notes.filter(Boolean).join(" ")}</Text>}
      </div>
      {moves.length > 0 && <Moves moves={moves} withClass={classes.length > 1} />}
    </>
  );
}
