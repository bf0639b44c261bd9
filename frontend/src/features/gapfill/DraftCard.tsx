import {
  Alert,
  Button,
  CloseButton,
  Group,
  Kbd,
  Mark,
  Pill,
  Select,
  Stack,
  Text,
  Textarea,
  TextInput,
  Title,
} from "@mantine/core";
import { modals } from "@mantine/modals";
import { type RefObject, useState } from "react";
import type { Exercise, ExerciseDraft, ExerciseReview } from "@/api/schema";
import { difficulties, nearest } from "@/features/items/words";
import { decimal, t } from "@/i18n";
import { DialogButtons } from "@/ui/dialogs";
import { TextLink } from "@/ui/links";
import classes from "./GapFill.module.css";
import { Reason, SuggestionChips } from "./parts";
import { maxDistractors, put, replace, spare } from "./review";
import { className } from "./words";

interface Props {
  exercise: Exercise;
  draft: ExerciseDraft;
  locked: boolean;
  /** The box for a word of the teacher's own. */
  typing: RefObject<HTMLInputElement | null>;
  onTyped(): void;
  onChange(review: ExerciseReview): void;
  decide(state: "accepted" | "rejected"): void;
}

export function DraftCard(props: Props) {
  const { exercise, draft, locked, onChange, decide } = props;
  const { review, proposal, names, item_id } = draft;
  const { source } = proposal;
  const single = exercise.passage === undefined;
  const edit = () =>
    modals.open({ title: t("Edit the sentence"), children: <SentenceForm draft={draft} save={onChange} /> });
  const level = nearest(difficulties, review.difficulty);
  return (
    <Stack>
      <div>
        <Text size="sm" c="dimmed">
          {[className(proposal.class), source.document].filter(Boolean).join(" · ")}
        </Text>
        <p className={classes.sentence} dir="auto" aria-live="polite" style={{ margin: "4px 0" }}>
          <Named text={review.before} names={names} />
          <span className={classes.key}>{proposal.key}</span>
          {review.hint && ` (${review.hint})`}
          <Named text={review.after} names={names} />
        </p>
        {source.original && (
          <Text size="sm" c="dimmed">
            {t("The learner wrote: {{sentence}}", { sentence: source.original })}
          </Text>
        )}
      </div>
      {names.length > 0 && !locked && (
        <Alert color="yellow" role="note" py="xs">
          {t("This may name a real person: {{names}}. Edit the sentence to change it.", { names: names.join(", ") })}
        </Alert>
      )}
      {locked ? (
        <Text size="sm">
          {item_id && exercise.bank_id ? (
            <TextLink to="/banks/$bankId/items/$itemId" params={{ bankId: exercise.bank_id, itemId: item_id }}>
              {t("This is already in a bank. Edit the item there.")}
            </TextLink>
          ) : (
            t("Left out")
          )}
        </Text>
      ) : (
        <>
          <Words {...props} />
          <Group align="flex-end" gap="sm" mt="xs">
            <Select
              label={t("Difficulty")}
              w={170}
              allowDeselect={false}
              data={difficulties.map(({ value, label }) => ({
                value: String(value),
                label: `${label} (${decimal(value === level.value ? review.difficulty : value, 1)})`,
              }))}
              value={String(level.value)}
              onChange={(difficulty) => onChange({ ...review, difficulty: Number(difficulty) })}
            />
            {exercise.format === "form" && (
              <TextInput
                key={draft.position}
                label={t("Word in brackets")}
                dir="auto"
                maxLength={100}
                defaultValue={review.hint}
                onBlur={(event) => onChange({ ...review, hint: event.currentTarget.value })}
              />
            )}
            {single && (
              <Button variant="default" onClick={edit}>
                {t("Edit the sentence")}
              </Button>
            )}
            <Button variant="default" ms="auto" onClick={() => decide("rejected")}>
              {t("Reject")}
            </Button>
            <Button onClick={() => decide("accepted")}>{t("Accept")}</Button>
          </Group>
        </>
      )}
    </Stack>
  );
}

function Named({ text, names }: { text: string; names: string[] }) {
  return text.split(/([\p{L}\p{M}-]+)/u).map((part, place) =>
    names.includes(part) ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: A word is known by its place.
      <Mark key={place} className={classes.found}>
        {part}
      </Mark>
    ) : (
      part
    ),
  );
}

/** A list's distractors or, where students type, the other answers that count. */
function Words({ exercise, draft, typing, onTyped, onChange }: Props) {
  const { review, proposal } = draft;
  const [typed, setTyped] = useState("");
  const listed = exercise.format === "choice" || exercise.format === "bank";
  const full = listed && review.distractors.length >= maxDistractors;
  const add = (word: string) => !full && onChange(put(review, word, listed ? "distractors" : "also_correct"));
  const offered = spare(draft).filter(({ doubt }) => listed || doubt);
  return (
    <Stack gap="xs">
      <Title order={2} size="h4">
        {listed ? t("Distractors") : t("Other answers that count as right")}
      </Title>
      {review.distractors.length > 0 && (
        <ol aria-label={t("Distractors")} style={{ margin: 0, padding: 0, listStyle: "none" }}>
          {review.distractors.map((word, place) => {
            const suggestion = proposal.suggestions.find(({ text }) => text === word);
            return (
              <li key={word} className={classes.option}>
                <Kbd>{place + 1}</Kbd>
                <Text fw={600} miw={130} dir="auto">
                  {word}
                </Text>
                <Text size="sm" c="dimmed" flex={1} miw={160}>
                  {suggestion ? <Reason suggestion={suggestion} /> : t("Your own")}
                </Text>
                <Button variant="subtle" size="compact-sm" onClick={() => onChange(replace(draft, place, "dropped"))}>
                  {t("Swap")}
                </Button>
                <Button
                  variant="subtle"
                  size="compact-sm"
                  onClick={() => onChange(replace(draft, place, "also_correct"))}
                >
                  {t("Also correct")}
                </Button>
                <CloseButton
                  aria-label={t("Remove {{name}}", { name: word })}
                  onClick={() => onChange(put(review, word, "dropped"))}
                />
              </li>
            );
          })}
        </ol>
      )}
      {review.also_correct.length > 0 && (
        <Group gap={6}>
          {listed && <Text size="sm">{t("Also correct, so not offered:")}</Text>}
          {review.also_correct.map((word) => (
            <Pill
              key={word}
              size="md"
              withRemoveButton
              removeButtonProps={{
                "aria-label": t("Remove {{name}}", { name: word }),
                "aria-hidden": false,
                tabIndex: 0,
              }}
              onRemove={() => onChange(put(review, word, "dropped"))}
            >
              {word}
            </Pill>
          ))}
        </Group>
      )}
      <SuggestionChips label={t("Suggestions")} suggestions={offered} onPick={add} />
      <TextInput
        ref={typing}
        aria-label={t("Type a word")}
        placeholder={t("Type your own, then Enter")}
        w={240}
        dir="auto"
        maxLength={200}
        disabled={full}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
          if (event.key === "Enter" && typed.trim() !== "" && typed.trim() !== proposal.key) add(typed.trim());
          setTyped("");
          onTyped();
        }}
      />
    </Stack>
  );
}

function SentenceForm({
  draft: { review, proposal },
  save,
}: {
  draft: ExerciseDraft;
  save(review: ExerciseReview): void;
}) {
  const [sentence, setSentence] = useState(`${review.before}___${review.after}`);
  const [before = "", after, ...more] = sentence.split(/_{3,}/);
  const oneGap = after !== undefined && more.length === 0;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save({ ...review, before, after: after ?? "" });
        modals.closeAll();
      }}
    >
      <Stack>
        <Textarea
          label={t("Sentence")}
          description={t("Keep one ___ for “{{key}}”.", { key: proposal.key })}
          dir="auto"
          autosize
          data-autofocus
          maxLength={2000}
          error={!oneGap}
          value={sentence}
          onChange={(event) => setSentence(event.currentTarget.value)}
        />
        <DialogButtons submit={t("Save")} disabled={!oneGap} />
      </Stack>
    </form>
  );
}
