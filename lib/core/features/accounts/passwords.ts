import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { repairText } from "@/lib/contract/json";

interface Cost {
  logN: number;
  r: number;
  p: number;
}

// One of OWASP's equivalent scrypt settings. At 32 MiB a hash, a burst of sign-ins stays in bounded memory.
const COST: Cost = { logN: 15, r: 8, p: 3 };
const SALT_BYTES = 16;
const HASH_BYTES = 32;
const STORED_FORMAT = /^\$scrypt\$ln=(\d+),r=(\d+),p=(\d+)\$([^$]+)\$([^$]+)$/;

/** A PHC string. It records its own cost, so the cost can rise without breaking stored hashes. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(SALT_BYTES);
  const hash = await derive(password, salt, COST);
  return `$scrypt$ln=${COST.logN},r=${COST.r},p=${COST.p}$${unpadded(salt)}$${unpadded(hash)}`;
}

/** Takes as long with no stored hash as with one, so timing does not tell which emails have accounts. */
export async function passwordMatches(password: string, stored: string | null): Promise<boolean> {
  const [, logN, r, p, salt, hash] = STORED_FORMAT.exec(stored ?? "") ?? [];
  if (!salt || !hash) {
    await hashPassword(password);
    return false;
  }
  const expected = Buffer.from(hash, "base64");
  const cost = { logN: Number(logN), r: Number(r), p: Number(p) };
  const actual = await derive(password, Buffer.from(salt, "base64"), cost);
  return expected.length === actual.length && timingSafeEqual(expected, actual);
}

function derive(password: string, salt: Buffer, { logN, r, p }: Cost): Promise<Buffer> {
  const N = 2 ** logN;
  // Keyboards differ in how they compose accented letters.
  const normalized = repairText(password).normalize("NFKC");
  return new Promise((resolve, reject) => {
    scrypt(normalized, salt, HASH_BYTES, { N, r, p, maxmem: 256 * N * r }, (error, hash) =>
      error ? reject(error) : resolve(hash),
    );
  });
}

function unpadded(bytes: Buffer): string {
  return bytes.toString("base64").replace(/=+$/, "");
}
