import { IconFileText, IconPlus, IconTextPlus } from "@tabler/icons-react";
import { useState } from "react";
import { api } from "@/api/queries";
import { date, decimal, plural, t } from "@/i18n";
import { ArchivedSwitch, List } from "@/ui/List";
import { ButtonLink, TextLink } from "@/ui/links";
import { steadyRows, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { RouteTabs } from "@/ui/RouteTabs";
import { Empty } from "@/ui/Status";
import { formats } from "./words";

export function GapFillPage() {
  return (
    <Page
      title={t("Gap-fill")}
      subtitle={t("Turn a text, or your learners’ errors, into items.")}
      actions={
        <>
          <ButtonLink to="/gap-fill/corpora/new" variant="default">
            {t("Import a corpus")}
          </ButtonLink>
          <ButtonLink to="/gap-fill/exercises/new" leftSection={<IconPlus size={16} />}>
            {t("New exercise")}
          </ButtonLink>
        </>
      }
    >
      <RouteTabs
        tabs={[
          { label: t("Exercises"), link: { to: "/gap-fill" } },
          { label: t("Corpora"), link: { to: "/gap-fill/corpora" } },
          { label: t("Suggestions"), link: { to: "/gap-fill/learning" } },
        ]}
      />
    </Page>
  );
}

function useArchivable() {
  const listing = useListing();
  const [archived, setArchived] = useState(false);
  return {
    archived,
    request: { params: { query: { ...listing.query, archived } } },
    props: { listing, filters: <ArchivedSwitch value={archived} onChange={setArchived} /> },
  };
}

export function ExercisesTab() {
  const { archived, request, props } = useArchivable();
  return (
    <List
      {...props}
      label={t("Exercises")}
      result={api.useQuery("get", "/api/v1/exercises", request, steadyRows)}
      rowKey={({ id }) => id}
      empty={
        <Empty icon={IconTextPlus} title={archived ? t("Nothing is archived") : t("No exercises yet")}>
          {!archived && <ButtonLink to="/gap-fill/exercises/new">{t("Paste a text")}</ButtonLink>}
        </Empty>
      }
      columns={[
        {
          title: t("Name"),
          cell: ({ id, name }) => (
            <TextLink to="/gap-fill/exercises/$exerciseId" params={{ exerciseId: id }} fw={550}>
              {name}
            </TextLink>
          ),
        },
        { title: t("Kind"), cell: ({ format }) => formats.find(({ value }) => value === format)?.label },
        { title: t("Gaps"), cell: ({ gaps }) => decimal(gaps) },
        { title: t("To review"), cell: ({ pending }) => decimal(pending) },
        { title: t("In a bank"), cell: ({ added }) => decimal(added) },
        { title: t("Created"), cell: ({ created_at }) => date(created_at) },
      ]}
    />
  );
}

export function CorporaTab() {
  const { archived, request, props } = useArchivable();
  return (
    <List
      {...props}
      label={t("Corpora")}
      result={api.useQuery("get", "/api/v1/corpora", request, steadyRows)}
      rowKey={({ id }) => id}
      empty={
        <Empty
          icon={IconFileText}
          title={archived ? t("Nothing is archived") : t("No corpora yet")}
          text={
            archived
              ? undefined
              : t("A corpus is a collection of texts, or of learners’ sentences with their errors marked.")
          }
        >
          {!archived && <ButtonLink to="/gap-fill/corpora/new">{t("Choose a file")}</ButtonLink>}
        </Empty>
      }
      columns={[
        {
          title: t("Name"),
          cell: ({ id, name }) => (
            <TextLink to="/gap-fill/corpora/$corpusId" params={{ corpusId: id }} fw={550}>
              {name}
            </TextLink>
          ),
        },
        { title: t("Size"), cell: ({ sentences }) => plural(sentences, "{{count}} sentence", "{{count}} sentences") },
        { title: t("Errors"), cell: ({ errors }) => decimal(errors) },
        { title: t("Owner"), cell: ({ owner_name }) => owner_name },
        { title: t("Created"), cell: ({ created_at }) => date(created_at) },
      ]}
    />
  );
}
