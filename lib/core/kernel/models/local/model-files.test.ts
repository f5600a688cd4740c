import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "@/lib/testing/storage";
import type { Download } from "../health";
import { fetchModelFiles } from "./model-files";

const CUT_SHORT = "cut short";
const BERT = { "config.json": '{"model_type": "bert"}', "tokenizer.json": "{}" };

async function hubWith(files: Record<string, string>) {
  const progress: Download[] = [];
  const server = createServer((request, response) => {
    const body = files[request.url!.replace("/acme/tiny/resolve/main/", "")];
    if (body === undefined) response.writeHead(404).end();
    else if (body === CUT_SHORT)
      response.writeHead(200, { "content-length": 999 }).write(body, () => response.destroy());
    else response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const hub = {
    url,
    token: undefined,
    signal: new AbortController().signal,
    onProgress: (step: Download) => progress.push(step),
  };
  const folder = await tempFolder();
  return { folder, progress, fetchFiles: (model = "acme/tiny") => fetchModelFiles(model, folder, hub) };
}

test("downloads once, with progress, and then works as a named folder", async () => {
  const { fetchFiles, progress } = await hubWith({ ...BERT, "onnx/model.onnx": "12345" });
  const files = await fetchFiles();
  expect(files.weights).toBe("onnx/model.onnx");
  expect(progress.splice(0)).toContainEqual({ file: "onnx/model.onnx", received_bytes: 5, total_bytes: 5 });
  expect([await fetchFiles(), await fetchFiles(files.folder)]).toEqual([files, files]);
  expect(progress).toEqual([]);
});

test("weights that are kept outside the graph come with it", async () => {
  const graph = ["model.onnx_data", "Constant_7", "../out"]
    .map((name) => `\n\x08location\x12${String.fromCharCode(name.length)}${name}`)
    .join("");
  const files: Record<string, string> = { ...BERT, "onnx/model.onnx": graph, "onnx/model.onnx_data": "1" };
  const { fetchFiles } = await hubWith(files);
  await expect(fetchFiles()).rejects.toThrow("lacks onnx/Constant_7");
  files["onnx/Constant_7"] = "2";
  const { folder } = await fetchFiles();
  expect((await readdir(join(folder, "onnx"))).sort()).toEqual([
    "Constant_7",
    "model.onnx",
    "model.onnx_data",
  ]);
});

test("an interrupted download leaves nothing, and the next one succeeds", async () => {
  const files = { ...BERT, "model.safetensors": CUT_SHORT };
  const { fetchFiles, folder } = await hubWith(files);
  await expect(fetchFiles()).rejects.toThrow("could not be downloaded");
  expect(await readdir(join(folder, "acme"))).toEqual([]);
  files["model.safetensors"] = "whole";
  expect(await fetchFiles()).toMatchObject({ weights: "model.safetensors" });
});

test("says what is wrong with a name or a repository", async () => {
  const { fetchFiles } = await hubWith({
    ...BERT,
    "config.json": '{"model_type": "t5"}',
    "model.safetensors": "x",
  });
  await expect(fetchFiles()).rejects.toThrow("neither onnx/model.onnx nor a BERT");
  await expect(fetchFiles("acme/other")).rejects.toThrow("answered 404");
  await expect(fetchFiles("../no/such")).rejects.toThrow("neither a folder");
});
