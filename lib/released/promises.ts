type Node = Record<string, unknown>;

/** What a program may rely on, and what it must send. One line each, so that two releases can be compared as sets. */
export interface Promises {
  offered: Set<string>;
  demanded: Set<string>;
}

const DEEPEST = 8;
const TIGHTER: Record<string, (now: number, was: number) => boolean> = {
  maximum: (now, was) => now < was,
  maxLength: (now, was) => now < was,
  maxItems: (now, was) => now < was,
  maxProperties: (now, was) => now < was,
  minimum: (now, was) => now > was,
  minLength: (now, was) => now > was,
  minItems: (now, was) => now > was,
};

function at(node: unknown, ...path: string[]): Node {
  return path.reduce((inner, step) => (inner?.[step] ?? {}) as Node, node as Node);
}

function readSchema(
  file: Node,
  given: Node,
  place: string,
  side: "request" | "reply",
  into: Promises,
  depth = 0,
): void {
  if (depth > DEEPEST) return;
  const schema = typeof given.$ref === "string" ? at(file, ...given.$ref.slice(2).split("/")) : given;
  const read = (inner: unknown, innerPlace: string): void =>
    readSchema(file, inner as Node, innerPlace, side, into, depth + 1);
  into.offered.add(place);
  for (const type of [schema.type ?? []].flat()) {
    // A request may come to take more types. A reply may come to hold fewer.
    (side === "request" ? into.offered : into.demanded).add(`${place} as ${type}`);
  }
  if (side === "request") {
    for (const value of (schema.enum ?? []) as unknown[]) into.offered.add(`${place} = ${value}`);
    for (const bound of Object.keys(TIGHTER))
      if (bound in schema) into.demanded.add(`${place} ${bound} ${schema[bound]}`);
  }
  for (const name of (schema.required ?? []) as string[]) {
    if (side === "reply") into.offered.add(`${place}.${name} always`);
    else into.demanded.add(`${place} needs ${name}`);
  }
  for (const [name, inner] of Object.entries(at(schema, "properties"))) read(inner, `${place}.${name}`);
  for (const option of (schema.anyOf ?? schema.oneOf ?? []) as Node[]) read(option, place);
  if (schema.items) read(schema.items, `${place}[]`);
}

function promisesOf(file: Node): Promises {
  const promises: Promises = { offered: new Set(), demanded: new Set() };
  for (const [path, methods] of Object.entries(at(file, "paths"))) {
    for (const [method, operation] of Object.entries(methods as Record<string, Node>)) {
      const route = `${method}:${path}`;
      promises.offered
        .add(route)
        .add(`${route} is ${operation.operationId}, needing ${operation["x-permission"]}`);
      for (const { name, required, schema } of (operation.parameters ?? []) as Node[]) {
        if (required) promises.demanded.add(`${route} needs ${name}`);
        readSchema(file, schema as Node, `${route}?${name}`, "request", promises);
      }
      const body = at(operation, "requestBody", "content", "application/json", "schema");
      readSchema(file, body, `${route}:body`, "request", promises);
      readSchema(
        file,
        at(operation, "responses", "200", "content", "application/json", "schema"),
        `${route}:reply`,
        "reply",
        promises,
      );
    }
  }
  return promises;
}

function loosens(demand: string, earlier: Set<string>): boolean {
  const [place, bound = "", now] = demand.split(" ");
  const was = [...earlier].find((line) => line.startsWith(`${place} ${bound} `))?.split(" ")[2];
  return was !== undefined && TIGHTER[bound]?.(Number(now), Number(was)) === false;
}

/** What would stop a program that was written against the released OpenAPI file. */
export function breakingChanges(released: object, current: object): string[] {
  const [was, now] = [promisesOf(released as Node), promisesOf(current as Node)];
  const gone = [...was.offered].filter((line) => !now.offered.has(line));
  const added = [...now.demanded].filter(
    (line) =>
      !was.demanded.has(line) &&
      was.offered.has(line.split(" ")[0] as string) &&
      !loosens(line, was.demanded),
  );
  return [...gone.map((line) => `gone: ${line}`), ...added.map((line) => `new: ${line}`)];
}
