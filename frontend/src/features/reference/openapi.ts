export interface Schema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

type Content = { content?: Record<string, { schema?: Schema }> };

export interface Operation {
  summary: string;
  tags: string[];
  security?: unknown[];
  parameters?: { name: string; in: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

export interface Description {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export const bodyOf = (part?: Content): Schema | undefined => Object.values(part?.content ?? {})[0]?.schema;

const nameOf = (schema: Schema) => schema.$ref?.split("/").pop();

function elementOf({ items, additionalProperties }: Schema): Schema | undefined {
  return items ?? (typeof additionalProperties === "object" ? additionalProperties : undefined);
}

/** A type as a programmer would write it. */
export function typeOf(schema: Schema): string {
  const element = elementOf(schema);
  if (element) return schema.items ? `${typeOf(element)}[]` : `{[key]: ${typeOf(element)}}`;
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  return nameOf(schema) ?? (schema.format === "date-time" ? schema.format : [schema.type ?? "any"].flat().join(" | "));
}

/** The object that a schema names, or holds a list of. */
export function objectIn(schema: Schema, description: Description): Schema | undefined {
  const element = elementOf(schema);
  if (element) return objectIn(element, description);
  const found = description.components.schemas[nameOf(schema) ?? ""] ?? schema;
  return found.properties && found;
}
