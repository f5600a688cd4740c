import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

type Files = Record<string, string | Buffer>;

/** A model hub on loopback, at which every repository has the same files. */
export async function startMockHub(files: Files) {
  const server = createServer(async (request, response) => {
    const file = request.url!.replace(/^.*\/resolve\/main\//, "");
    hub.requests.push(file);
    if (!hub.isUp) return void response.destroy();
    if (files[file] === undefined) return void response.writeHead(404).end();
    const body = Buffer.from(files[file]);
    response.writeHead(200, { "content-length": body.length }).write(body.subarray(0, 1));
    if (file === "model.safetensors") await hub.weightsHeld;
    response.end(body.subarray(1));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const hub = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as string[],
    isUp: true,
    /** The weights stop after their first byte until this resolves. */
    weightsHeld: undefined as Promise<unknown> | undefined,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return hub;
}

const WIDTH = 16;
const POSITIONS = 34;
/** Words of one group mean the same. The first group means nothing. */
const GROUPS = [
  ["<s>", "<pad>", "</s>", "<unk>"],
  ["sedan", "automobile"],
  ["puppy", "hound"],
];

type Tensor = [name: string, shape: number[], values?: number[]];

function bf16Checkpoint(tensors: Tensor[]): Buffer {
  let end = 0;
  const header: Record<string, unknown> = {};
  const data = tensors.map(([name, shape, values = []]) => {
    const floats = new Float32Array(shape.reduce((size, side) => size * side));
    floats.set(values);
    const halves = Uint16Array.from(new Uint32Array(floats.buffer), (bits) => bits >>> 16);
    header[name] = { dtype: "BF16", shape, data_offsets: [end, end + halves.byteLength] };
    end += halves.byteLength;
    return Buffer.from(halves.buffer);
  });
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...data]);
}

/** A real RoBERTa checkpoint that reads 32 tokens. Its one layer passes on what it gets, so a text is the mean of its words. */
export function tinyModel(): Files {
  const words = GROUPS.flat();
  const meanings = GROUPS.flatMap((group, topic) =>
    group.flatMap(() =>
      Array.from({ length: WIDTH }, (_, axis) => (topic > 0 && axis >> 1 === topic ? (-1) ** axis : 0)),
    ),
  );
  const layer = "encoder.layer.0";
  const dense = ["self.query", "self.key", "self.value", "output.dense"]
    .map((name) => `attention.${name}`)
    .concat("intermediate.dense", "output.dense");
  return {
    "config.json": JSON.stringify({
      model_type: "roberta",
      hidden_act: "gelu",
      num_hidden_layers: 1,
      num_attention_heads: 2,
      max_position_embeddings: POSITIONS,
      pad_token_id: 1,
    }),
    "tokenizer.json": JSON.stringify({
      added_tokens: [],
      normalizer: { type: "Lowercase" },
      pre_tokenizer: { type: "BertPreTokenizer" },
      post_processor: { type: "RobertaProcessing", cls: ["<s>", 0], sep: ["</s>", 2] },
      decoder: null,
      model: {
        type: "WordPiece",
        unk_token: "<unk>",
        continuing_subword_prefix: "##",
        vocab: Object.fromEntries(words.map((word, id) => [word, id])),
      },
    }),
    "model.safetensors": bf16Checkpoint([
      ["embeddings.word_embeddings.weight", [words.length, WIDTH], meanings],
      ["embeddings.position_embeddings.weight", [POSITIONS, WIDTH]],
      ["embeddings.token_type_embeddings.weight", [1, WIDTH]],
      ...dense.flatMap((name): Tensor[] => [
        [`${layer}.${name}.weight`, [WIDTH, WIDTH]],
        [`${layer}.${name}.bias`, [WIDTH]],
      ]),
      ...["embeddings", `${layer}.attention.output`, `${layer}.output`].flatMap((name): Tensor[] => [
        [`${name}.LayerNorm.weight`, [WIDTH], Array(WIDTH).fill(1)],
        [`${name}.LayerNorm.bias`, [WIDTH]],
      ]),
    ]),
  };
}
