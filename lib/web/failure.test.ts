import { expect, onTestFinished, test, vi } from "vitest";
import { createLog } from "@/lib/core/kernel/log";
import { freshBank } from "@/lib/testing";
import { createApi } from "./api";

test.each(["/api/v1/banks/notes", "/v1/default/banks/notes/profile", "/api/mcp"])(
  "a fault at %s is logged under its request's id, without the key",
  async (path) => {
    const { cairn, newKey } = await freshBank();
    const { token } = await newKey();
    let lines = "";
    const log = createLog("info", { write: (text) => (lines += text) });
    const spies = ["query", "connect"].map((name) =>
      vi.spyOn(cairn.database.pool, name).mockRejectedValue(new Error("broken")),
    );
    onTestFinished(() => {
      for (const spy of spies) spy.mockRestore();
    });

    const reply = await createApi({ ...cairn, log }).request(path, {
      ...(path === "/api/mcp" && { method: "POST", body: "{}" }),
      headers: { authorization: `Bearer ${token}`, "x-request-id": "request-7" },
    });
    expect(reply.status).toBe(500);
    expect(JSON.parse(lines)).toMatchObject({ request_id: "request-7", err: { message: "broken" } });
    expect(lines).not.toContain(token);
  },
);
