import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshAccount, serveApi } from "@/lib/testing";
import { scratchMachine, writeFiles } from "@/lib/testing/coding-agents";
import { tempFolder } from "@/lib/testing/storage";
import { startMockModel } from "./coding-agents/mock-model";
import { converse, PROGRAMS } from "./coding-agents/programs";

const LESSON = "Run the payment tests with STRIPE_MOCK=1";
const PROMPT = "Why do the payment tests hang?";
const ANSWER = "They wait for a webhook that never comes.";

test.runIf(process.env.CAIRN_TEST_AGENTS).each(Object.keys(PROGRAMS))(
  "the real %s is given in its second conversation what its first saved",
  async (client) => {
    const { cairn: core, owner, newKey } = await freshAccount();
    const [api, model] = [await serveApi(core), await startMockModel()];
    onTestFinished(api.close);
    onTestFinished(model.close);
    const { token } = await newKey({ permissions: ["full"] });
    const { home, repo, git, cairn } = scratchMachine(await tempFolder(), { url: api.url, token });
    const program = PROGRAMS[client];
    writeFiles(home, program.settings(model.url));
    expect(await cairn(`connect ${client} --yes`)).toMatchObject({ code: 0 });
    async function talk(prompt: string, cwd = repo) {
      const { code, output } = await converse(program, prompt, { home, cwd, model: model.url });
      expect(code, output).toBe(0);
      expect(output).not.toMatch(/MCP (issues|error|startup)|hook.*failed/i);
    }

    const first = model.follow({ remember: LESSON, answer: ANSWER });
    await talk(PROMPT);
    expect(first[0]).toContain("remember tool");
    expect(first[0]).not.toContain(LESSON);
    const { memories } = await owner.listMemories({ bank: "conversations-of-project-shop" });
    expect(memories).toMatchObject([{ value: `User: ${PROMPT}\n\nAssistant: ${ANSWER}` }]);

    const second = model.follow({ answer: "Fixed." });
    await talk("Fix the payment tests that hang");
    expect(second).toHaveLength(1);
    expect(second[0].split(LESSON)).toHaveLength(2);
    expect(second[0]).toContain(ANSWER);

    git("init", "../unconnected");
    const elsewhere = model.follow({ answer: "No idea." });
    await talk(PROMPT, join(repo, "..", "unconnected"));
    expect(elsewhere[0]).not.toMatch(/STRIPE_MOCK|remember tool|mcp_+cairn_/);

    // The lesson came through MCP and the turn through a hook, and both belong to the first conversation.
    expect((await owner.rollBack({ bank: "project-shop", run_id: memories[0].run_id })).changed).toHaveLength(
      2,
    );
  },
);
