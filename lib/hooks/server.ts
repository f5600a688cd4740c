// Not the SDK, nor fetch: loading either takes longer than all the rest of a hook.
import { request as requestHttp } from "node:http";
import type { Connection } from "./connections";

export type Trouble = "down" | "slow" | "refused" | "invalid";

/** Its message is for the person. */
export class ServerProblem extends Error {
  constructor(
    readonly trouble: Trouble,
    message: string,
  ) {
    super(message);
  }
}

export interface Post {
  path: string;
  body: string;
  headers?: Record<string, string>;
}

function refusal(url: string, status: number, body: string): ServerProblem {
  const said = /"(?:error|message)":"((?:[^"\\]|\\.){1,300})/.exec(body)?.[1]?.replaceAll('\\"', '"');
  if (status === 400 || status === 413)
    return new ServerProblem("invalid", `Cairn refused a request: ${said}`);
  if (status === 401 || status === 403 || status === 404) {
    const advice = 'Run "cairn connect" here again.';
    return new ServerProblem("refused", `Cairn at ${url} refused this repository's key or bank. ${advice}`);
  }
  return new ServerProblem("down", `Cairn at ${url} answered with the status ${status}.`);
}

/** Gives the body of a 200. Anything else, or no whole answer by `deadline`, is a `ServerProblem`. */
export async function post(
  { url, key }: Connection,
  { path, body, headers }: Post,
  deadline: number,
): Promise<string> {
  const request = url.startsWith("https:") ? (await import("node:https")).request : requestHttp;
  return new Promise((resolve, reject) => {
    const down = (): void =>
      reject(new ServerProblem("down", `Cairn is not running at ${url}. Start it with "cairn serve".`));
    const sent = request(url + path, {
      method: "POST",
      agent: false,
      headers: { ...headers, authorization: `Bearer ${key}`, "content-type": "application/json" },
    });
    const timer = setTimeout(
      () => {
        reject(new ServerProblem("slow", `Cairn at ${url} is too slow to answer.`));
        sent.destroy();
      },
      Math.max(0, deadline - Date.now()),
    );
    sent.on("close", () => clearTimeout(timer)).on("error", down);
    sent.on("response", (response) => {
      let text = "";
      response.setEncoding("utf8").on("error", down);
      response.on("data", (chunk) => {
        text += chunk;
      });
      response.on("end", () => {
        if (response.statusCode !== 200) reject(refusal(url, response.statusCode ?? 0, text));
        else if (text.startsWith("{")) resolve(text);
        else reject(new ServerProblem("down", `What answers at ${url} is not Cairn.`));
      });
    });
    sent.end(body);
  });
}
