import { Button, Text } from "@mantine/core";
import { useState } from "react";
import { api } from "@/api/queries";
import type { ItemContent, ItemPrompt } from "@/api/schema";
import { t } from "@/i18n";
import { answerOf, Feedback, isBlank, Question } from "@/question/Question";
import type { Reply } from "@/question/types/input";
import { Section } from "@/ui/Page";

/** The item as the player shows it, marked by the code that marks students. */
export function Preview({ content, prompt }: { content: ItemContent; prompt?: ItemPrompt }) {
  const [answer, setAnswer] = useState<Reply>({});
  const check = api.useMutation("post", "/api/v1/item-preview", { meta: { quiet: true } });
  const verdict = check.data?.verdict;
  return (
    <Section title={t("What the student sees")}>
      {prompt?.stem || prompt?.text ? (
        <>
          <Question prompt={prompt} answer={answer} onChange={setAnswer} verdict={verdict} />
          <div role="status">{verdict && <Feedback verdict={verdict} />}</div>
          <Button
            variant="default"
            w="fit-content"
            disabled={isBlank(answer)}
            onClick={() => (verdict ? check.reset() : check.mutate({ body: { content, answer: answerOf(answer) } }))}
          >
            {verdict ? t("Try again") : t("Try this answer")}
          </Button>
        </>
      ) : (
        <Text size="sm" c="dimmed">
          {t("The preview appears as you type.")}
        </Text>
      )}
    </Section>
  );
}
