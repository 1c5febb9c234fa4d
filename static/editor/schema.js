// What the design's JSON schema says about the value at a path.

import { get, start } from "./draft.js";

/** A schema without references, and with "or nothing" as the flag `optional`. */
export function resolved(schema) {
  if (schema.$ref) {
    const { $ref, ...own } = schema;
    const { title: type_name, description: summary, ...shared } =
      start.schema.$defs[$ref.split("/").at(-1)];
    return { ...shared, type_name, summary, ...own };
  }
  const { anyOf, ...own } = schema;
  if (!anyOf) return schema;
  return { ...resolved(anyOf.find((option) => option.type !== "null")), ...own, optional: true };
}

/** The schema of each kind that a choice such as the stimulus family offers, by name. */
export const kindsOf = (schema) =>
  schema.oneOf.map(resolved)
    .map((kind) => [kind.properties[schema.discriminator.propertyName].const, kind]);

/** For a choice between kinds, the schema of the one that is chosen. */
export function chosen(schema, value) {
  if (!schema.discriminator) return schema;
  return new Map(kindsOf(schema)).get(value[schema.discriminator.propertyName]);
}

export function schemaAt(path) {
  if (!path.length) return start.schema;
  const parent = chosen(schemaAt(path.slice(0, -1)), get(path.slice(0, -1)));
  const step = path.at(-1);
  return resolved(
    parent.properties?.[step] ?? parent.prefixItems?.[step] ?? parent.items ??
      Object.values(parent.patternProperties ?? {})[0] ?? parent.additionalProperties,
  );
}

/** A new value: the defaults where there are any, and otherwise something to fill in. */
export function blank(schema) {
  if ("default" in schema) return structuredClone(schema.default);
  if (schema.properties) {
    const fields = Object.entries(schema.properties);
    return Object.fromEntries(fields.map(([name, field]) => [name, blank(resolved(field))]));
  }
  if (schema.type === "array") {
    return Array.from({ length: schema.minItems ?? 0 }, () => blank(resolved(schema.items)));
  }
  return schema.enum?.[0] ?? "";
}

export const inWords = (name) =>
  String(name).replaceAll(/[_.]/g, " ").replace(/^./, (first) => first.toUpperCase());

export function labelOf(path) {
  const [, name, unit] = String(path.at(-1)).match(/^(.*?)(?:_(ms|cm))?$/);
  return schemaAt(path).title ?? inWords(name) + (unit ? ` (${unit})` : "");
}
