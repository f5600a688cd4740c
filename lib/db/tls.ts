/** The `sslmode`s that each of libpq's tries in turn. The `pg` driver tries only one. */
const TRIES: Record<string, string[]> = {
  disable: ["disable"],
  allow: ["disable", "require"],
  prefer: ["require", "disable"],
  require: ["require"],
  "no-verify": ["prefer"],
  "verify-ca": ["verify-ca"],
  "verify-full": ["verify-full"],
};

/** The addresses to try in order, so that `sslmode` and `sslrootcert` mean what they do to `psql`. */
export function withTlsModes(url: string, env: Record<string, string | undefined> = process.env): string[] {
  const [, query] = url.split("?", 2);
  const given = new URLSearchParams(query);
  const asked = given.get("sslmode") || env.PGSSLMODE;
  // The driver's own ways to ask for TLS, which verify the server.
  if (!asked && ["ssl", "sslcert", "sslrootcert", "sslnegotiation"].some((name) => given.has(name)))
    return [url];

  const authority = given.get("sslrootcert") || env.PGSSLROOTCERT || "";
  const tries = TRIES[asked || "allow"];
  if (!Array.isArray(tries))
    throw new Error(`DATABASE_URL: expected sslmode to be one of ${Object.keys(TRIES).join(", ")}.`);
  return tries.map((mode) => {
    // A public authority signs for anyone, so its word counts only together with the host's name.
    const isPublic = authority === "system" ? mode !== "disable" : mode === "verify-ca" && !authority;
    const settings = new URLSearchParams({
      uselibpqcompat: "true",
      sslmode: isPublic ? "verify-full" : mode,
      sslrootcert: authority === "system" || mode === "disable" ? "" : authority,
    });
    // Of two parameters with one name, the driver takes the later.
    return `${url}${query === undefined ? "?" : "&"}${settings}`;
  });
}
