import { Button, Group, Kbd, Paper, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconCheck } from "@tabler/icons-react";
import { useParams } from "@tanstack/react-router";
import { useRef, useState } from "react";
import { client } from "@/api/client";
import { api, byId } from "@/api/queries";
import type { ExerciseDraft } from "@/api/schema";
import { t } from "@/i18n";
import { askName } from "@/ui/dialogs";
import { MoreMenu } from "@/ui/MoreMenu";
import { Page } from "@/ui/Page";
import { DraftCard } from "./DraftCard";
import { Finish } from "./Finish";
import classes from "./GapFill.module.css";
import { OtherLanguageNote } from "./parts";
import { replace } from "./review";
import { useReview } from "./useReview";
import { backToExercises } from "./words";

export function ExercisePage() {
  const { exerciseId } = useParams({ from: "/app/gap-fill/exercises/$exerciseId" });
  const exercise = api.useSuspenseQuery("get", "/api/v1/exercises/{id}", byId(exerciseId), { gcTime: 0 }).data;
  const { drafts, save, saved } = useReview(exercise);
  const closed = exercise.passage !== undefined && exercise.added > 0;
  const pendingAfter = (position: number) =>
    [...drafts.slice(position + 1), ...drafts.slice(0, Math.max(position, 0))].find(
      ({ state }) => state === "pending" && !closed,
    )?.position ?? drafts.length;
  // One place past the last draft is the step that adds them to a bank.
  const [place, setPlace] = useState(() => pendingAfter(-1));
  const draft = drafts[place];
  const locked = closed || draft?.item_id !== undefined;
  const typing = useRef<HTMLInputElement>(null);
  const card = useRef<HTMLDivElement>(null);
  const go = (to: number) => {
    setPlace(Math.min(Math.max(to, 0), drafts.length));
    card.current?.focus({ preventScroll: true });
  };
  const decide = (judged: ExerciseDraft, state: ExerciseDraft["state"]) => {
    save({ ...judged, state });
    go(pendingAfter(judged.position));
  };

  useWindowEvent("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea, [role=dialog], [role=menu]"))
      return;
    const digit = Number(event.code.match(/^(?:Digit|Numpad)([1-8])$/)?.[1] ?? 0);
    const keys: Record<string, (() => void) | undefined> = {
      ArrowLeft: () => go(place - 1),
      ArrowRight: () => go(place + 1),
    };
    if (draft && !locked) {
      keys.a = () => decide(draft, "accepted");
      keys.r = () => decide(draft, "rejected");
      keys.t = () => typing.current?.focus();
      if (!target.closest("button, a")) keys.Enter = keys.a;
      if (digit > 0)
        keys[event.key] = () =>
          save({ ...draft, review: replace(draft, digit - 1, event.shiftKey ? "also_correct" : "dropped") });
    }
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!act || (event.repeat && !event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    act();
  });

  const update = api.useMutation("put", "/api/v1/exercises/{id}");
  const { name, archived } = exercise;
  const rename = () =>
    askName({
      title: t("Rename"),
      submit: t("Save"),
      initial: name,
      save: (typed) => client.PUT("/api/v1/exercises/{id}", { ...byId(exerciseId), body: { name: typed, archived } }),
    });
  const toggleArchived = () => update.mutate({ ...byId(exerciseId), body: { name, archived: !archived } });
  const reviewed = drafts.filter(({ state }) => state !== "pending").length;
  return (
    <Page
      title={name}
      back={backToExercises}
      subtitle={t("{{reviewed}} of {{total}} reviewed. Students get only what you accept.", {
        reviewed,
        total: drafts.length,
      })}
      actions={
        <>
          {draft && drafts.some(({ state }) => state === "accepted") && (
            <Button variant="default" onClick={() => go(drafts.length)}>
              {t("Finish")}
            </Button>
          )}
          <MoreMenu
            of={name}
            actions={[
              { label: t("Rename"), onClick: rename },
              { label: archived ? t("Restore") : t("Archive"), onClick: toggleArchived },
            ]}
          />
        </>
      }
    >
      {!exercise.english && <OtherLanguageNote />}
      <nav className={classes.drafts} aria-label={t("Gaps")}>
        {drafts.map(({ position, state, proposal }) => (
          <button
            key={position}
            type="button"
            className={classes.draft}
            data-state={state}
            aria-current={position === place}
            onClick={() => go(position)}
          >
            {state === "accepted" && <IconCheck size={14} role="img" aria-label={t("Accepted")} />}
            {state === "rejected" && <span className="visually-hidden">{t("Rejected")}</span>}
            <bdi>{proposal.key}</bdi>
          </button>
        ))}
      </nav>
      <Paper p="lg" ref={card} tabIndex={-1} style={{ outline: "none" }}>
        {draft ? (
          <DraftCard
            exercise={exercise}
            draft={draft}
            locked={locked}
            typing={typing}
            onTyped={() => card.current?.focus({ preventScroll: true })}
            onChange={(review) => save({ ...draft, review })}
            decide={(state) => decide(draft, state)}
          />
        ) : (
          <Finish exercise={exercise} drafts={drafts} saved={saved} />
        )}
      </Paper>
      {draft && !locked && <Keys />}
    </Page>
  );
}

function Keys() {
  const keys = [
    ["A", t("Accept")],
    ["R", t("Reject")],
    ["1–8", t("Swap a distractor")],
    ["⇧ 1–8", t("Also correct")],
    ["T", t("Type a word")],
    ["← →", t("Previous or next")],
  ];
  return (
    <Group gap="lg" justify="center" visibleFrom="sm">
      {keys.map(([key, does]) => (
        <Text key={key} size="xs" c="dimmed">
          <Kbd>{key}</Kbd> {does}
        </Text>
      ))}
    </Group>
  );
}
