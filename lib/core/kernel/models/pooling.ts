/** One vector for a text that a model read in parts, or for a part that it gave a vector for each token of. */
export function meanOf(vectors: Float32Array[]): Float32Array {
  const mean = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) {
    for (let axis = 0; axis < mean.length; axis++) {
      mean[axis] = (mean[axis] ?? 0) + (vector[axis] ?? 0) / vectors.length;
    }
  }
  return mean;
}
