import { Accordion, Badge, Box, Button, Code, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { useState } from "react";
import { t } from "@/i18n";
import { SearchBox } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";
import { Page } from "@/ui/Page";
import { bodyOf, type Description, type Operation, objectIn, type Schema, typeOf } from "./openapi";

const address = "/api/v1/openapi.json";
const example = `curl -H "Authorization: Bearer $TOKEN" ${location.origin}/api/v1/classes`;

function useDescription(): Description {
  return useSuspenseQuery({
    queryKey: [address],
    staleTime: Number.POSITIVE_INFINITY,
    queryFn: async (): Promise<Description> => (await fetch(address)).json(),
  }).data;
}

export function ReferencePage() {
  const all = Object.entries(useDescription().paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), operation })),
  );
  const listing = useListing(all.length);
  const { rows } = pageOf(all, listing, ({ path, method, operation }) => `${method} ${path} ${operation.summary}`);
  const [open, setOpen] = useState<string | null>(null);
  return (
    <Box component="main" maw={960} mx="auto" p="md">
      <Page
        title={t("API reference")}
        back={{ label: t("Home"), link: { to: "/" } }}
        subtitle={t("Make a token under “My account”, and send it with each request.")}
        actions={
          <Button variant="default" component="a" href={address}>
            {t("OpenAPI description")}
          </Button>
        }
      >
        <Code block style={{ whiteSpace: "pre-wrap" }}>
          {example}
        </Code>
        <SearchBox label={t("API reference")} listing={listing} />
        {[...new Set(rows.map(({ operation }) => operation.tags[0]))].map((tag) => (
          <Paper key={tag} lang="en">
            <Title order={2} p="sm">
              {tag}
            </Title>
            <Accordion value={open} onChange={setOpen} order={3} transitionDuration={0}>
              {rows
                .filter(({ operation }) => operation.tags[0] === tag)
                .map(({ path, method, operation }) => (
                  <Accordion.Item key={method + path} value={method + path}>
                    <Accordion.Control>
                      <Group gap="xs" component="span">
                        <Badge component="span" w={76} color={method === "GET" ? "gray" : undefined}>
                          {method}
                        </Badge>
                        <Text span ff="monospace" size="sm">
                          {path}
                        </Text>
                        <Text span size="sm" c="dimmed">
                          {operation.summary}
                        </Text>
                      </Group>
                    </Accordion.Control>
                    <Accordion.Panel>{open === method + path && <Details operation={operation} />}</Accordion.Panel>
                  </Accordion.Item>
                ))}
            </Accordion>
          </Paper>
        ))}
      </Page>
    </Box>
  );
}

function Details({ operation: { parameters = [], requestBody, responses, security } }: { operation: Operation }) {
  const sent = bodyOf(requestBody);
  return (
    <Stack gap={6}>
      {!security && <Text size="sm">{t("This needs no sign-in.")}</Text>}
      {parameters.map(({ name, required, schema, description }) => (
        <Field key={name} name={name} schema={{ ...schema, description }} optional={!required} />
      ))}
      {sent && <Field name={t("Request")} schema={sent} startsOpen />}
      {Object.entries(responses).map(([status, response]) => (
        <Field
          key={status}
          name={status === "default" ? t("Error") : t("Response {{status}}", { status })}
          schema={bodyOf(response)}
          startsOpen={status !== "default"}
        />
      ))}
    </Stack>
  );
}

interface FieldProps {
  name: string;
  schema?: Schema;
  optional?: boolean;
  startsOpen?: boolean;
}

/** A schema may hold itself, so its fields are drawn only once it is opened. */
function Field({ name, schema, optional, startsOpen = false }: FieldProps) {
  const description = useDescription();
  const [open, setOpen] = useState(startsOpen);
  const object = schema && objectIn(schema, description);
  const line = (
    <Text span size="sm">
      <Text span inherit fw={600} me="xs">
        {optional ? `${name}?` : name}
      </Text>
      {schema && <Code me="xs">{typeOf(schema)}</Code>}
      {schema?.description}
    </Text>
  );
  if (!object) return <div>{line}</div>;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary style={{ cursor: "pointer" }}>{line}</summary>
      <Stack gap={4} ms={6} ps="md" style={{ borderInlineStart: "1px solid var(--line)" }}>
        {open &&
          Object.entries(object.properties ?? {}).map(([key, property]) => (
            <Field key={key} name={key} schema={property} optional={!object.required?.includes(key)} />
          ))}
      </Stack>
    </details>
  );
}
