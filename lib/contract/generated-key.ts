const ID_OR_HASH = /(?<![a-z\d])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,})(?![a-z\d])/i;

/** A key that a program made, such as an id, `note/<id>` or `import-<hash>`. It tells a person nothing. */
export function isGeneratedKey(key: string): boolean {
  return ID_OR_HASH.test(key);
}
