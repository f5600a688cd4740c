import fc from "fast-check";
import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";

// Names that are prefixes of each other, and sessions that every user shares.
const USERS = ["u1", "u10", "u1/s"];
const SESSIONS = ["s", "s1"];

interface ModelFact {
  id: string;
  user: string;
  session: string | null;
  key: string | null;
  content: string;
  forgotten: boolean;
}

const place = { user: fc.constantFrom(...USERS), session: fc.constantFrom(...SESSIONS) };
const toolCall = fc.record({
  ...place,
  action: fc.constantFrom("record", "record", "record", "update", "forget"),
  scope: fc.constantFrom("user", "context"),
  key: fc.constantFrom(null, "a", "b"),
  content: fc.constantFrom("tea", "coffee", "milk"),
  /** Picks among every id ever issued, so most belong to someone else or to nothing. */
  pick: fc.nat(),
  withKeyOf: fc.constantFrom("own", "own", "own", "own", "other"),
});
const command = fc.oneof(
  { weight: 14, arbitrary: toolCall },
  {
    weight: 2,
    arbitrary: fc.record({ ...place, action: fc.constantFrom("putSession", "keep"), pick: fc.nat() }),
  },
  {
    weight: 1,
    arbitrary: fc.record({
      ...place,
      action: fc.constantFrom("deleteSession", "deleteSession", "eraseUser"),
    }),
  },
);

/** The whole specification: a list of facts in the order that they were made, and which users and sessions exist. */
class Model {
  facts: ModelFact[] = [];
  ids: string[] = [];
  sessions = new Map<string, Set<string>>();

  in(user: string, session: string | null) {
    return this.facts.filter((fact) => fact.user === user && fact.session === session);
  }

  current(user: string, session: string | null) {
    return this.in(user, session).filter((fact) => !fact.forgotten);
  }

  record(user: string, session: string | null, key: string | null, content: string, id: string) {
    const same = key
      ? this.in(user, session).find((fact) => fact.key === key)
      : (this.current(user, session).find((fact) => fact.content === content) ??
        this.in(user, session).find((fact) => fact.content === content && fact.key === null));
    if (same) Object.assign(same, { content, forgotten: false });
    else {
      this.facts.push({ id, user, session, key, content, forgotten: false });
      this.ids.push(id);
    }
    this.sessions.set(user, this.sessions.get(user) ?? new Set());
  }
}

/** Runs a command on both, and checks that the server refuses exactly when the model says it must. */
async function perform(
  model: Model,
  { owner, agents },
  { action, user, session, scope, key, content, pick, withKeyOf },
) {
  const hasSession = model.sessions.get(user)?.has(session) ?? false;
  const refused = (request) => expect(request).rejects.toMatchObject({ code: "not_found" });

  if (action === "putSession") {
    await agents[user].putSession({ user, session });
    model.sessions.set(user, (model.sessions.get(user) ?? new Set()).add(session));
  } else if (action === "deleteSession") {
    if (!hasSession) return refused(agents[user].deleteSession({ user, session }));
    await agents[user].deleteSession({ user, session });
    model.sessions.get(user).delete(session);
    model.facts = model.facts.filter((fact) => fact.user !== user || fact.session !== session);
  } else if (action === "eraseUser") {
    if (!model.sessions.has(user)) return refused(owner.eraseUser({ user }));
    await owner.eraseUser({ user });
    model.sessions.delete(user);
    model.facts = model.facts.filter((fact) => fact.user !== user);
  } else if (action === "keep") {
    const candidates = model.current(user, session);
    const source = candidates[pick % candidates.length];
    if (!source) return;
    const { fact } = await owner.keepForUser({ user, session, id: source.id });
    model.record(user, null, source.key, source.content, fact.id);
    source.forgotten = true;
  } else {
    const where = scope === "user" ? null : session;
    const text = `${content} of <${user}>`;
    const id = key === null && action !== "record" ? (model.ids.at(-1 - (pick % 4)) ?? "none") : null;
    const client = agents[withKeyOf === "own" ? user : USERS[(USERS.indexOf(user) + 1) % USERS.length]];
    const request = client.callMemoryTool({ user, session, op: action, scope, key, id, content: text });
    if (withKeyOf === "other" || (where !== null && !hasSession)) return refused(request);
    if (action === "record") return model.record(user, where, key, text, (await request).id);
    const target = model.current(user, where).find((fact) => (id ? fact.id === id : fact.key === key));
    if (!target) return refused(request);
    await request;
    Object.assign(target, action === "update" ? { content: text } : { forgotten: true });
  }
}

async function compare(model: Model, { agents }, user: string, session: string) {
  const loaded = await agents[user].loadContext({ user, session });
  const brief = (facts) => facts.map(({ id, key, content }) => ({ id, key, content }));
  expect(brief(loaded.user_memory)).toEqual(brief(model.current(user, null)));
  expect(brief(loaded.context_memory)).toEqual(brief(model.current(user, session)));
  const given = model.facts.filter(
    (fact) => fact.user === user && !fact.forgotten && [null, session].includes(fact.session),
  );
  expect(loaded.block.match(/\w+ of <.*>/g) ?? []).toEqual(given.map((fact) => fact.content));
}

test("random operations by several users and sessions match a simple model, and nothing leaks", {
  timeout: 180_000,
}, async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(command, { minLength: 40, maxLength: 60 }), async (commands) => {
      const { owner, newKey } = await freshAccount();
      const real = { owner, agents: {} };
      const model = new Model();
      for (const user of USERS) {
        real.agents[user] = (await newKey({ user })).agent;
        for (const session of SESSIONS) await perform(model, real, { action: "putSession", user, session });
      }
      for (const step of commands) {
        await perform(model, real, step);
        await compare(model, real, step.user, step.session);
      }

      expect((await owner.listUsers()).users.map(({ user }) => user)).toEqual(
        [...model.sessions.keys()].sort(),
      );
      for (const user of USERS) for (const session of SESSIONS) await compare(model, real, user, session);
      for (const user of model.sessions.keys()) {
        const everything = JSON.stringify(await real.agents[user].exportUser({ user }));
        for (const other of USERS.filter((name) => name !== user))
          expect(everything).not.toContain(`<${other}>`);
      }
    }),
    { seed: 20_260_301, numRuns: 12, endOnFailure: true },
  );
});
