import fc from "fast-check";
import { expect, test } from "vitest";
import { readSafetensors } from "./safetensors";

test("weights read back exactly, however the header's length aligns them", () => {
  fc.assert(
    fc.property(fc.float32Array({ noNaN: true }), fc.nat(7), fc.nat(7), (data, padding, start) => {
      const entry = { dtype: "F32", shape: [data.length], data_offsets: [start, start + data.byteLength] };
      const header = Buffer.from(JSON.stringify({ "bert.weight": entry }) + " ".repeat(padding));
      const length = Buffer.alloc(8);
      length.writeBigUInt64LE(BigInt(header.length));
      const weights = readSafetensors(
        Buffer.concat([length, header, Buffer.alloc(start), Buffer.from(data.buffer)]),
      );
      expect(weights.get("weight")).toEqual({ data, shape: [data.length] });
      expect(() => weights.get("bias")).toThrow("no weight named bias");
    }),
    { seed: 1, numRuns: 200 },
  );
});
