const ENGLISH = `a about above after again against all also am an and any are as at be because been before being
below between both but by can cannot could did do does doing done down during each else ever few for from further had
has have having he her here hers herself him himself his how i if in into is it its itself just me might more most must
my myself no nor not of off on once only or other our ours ourselves out over own same shall she should so some such
than that the their theirs them themselves then there these they this those through to too under until up us very was
we were what when where whether which while who whom whose why will with would you your yours yourself yourselves`;

const CHINESE = "的 了 是 在 我 你 他 她 它 们 和 与 也 都 就 吗 呢 吧 啊 这 那 有 不 个 把 被 着 什么 怎么";

/** Words too common to tell one memory from another. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${CHINESE}`.split(/\s+/));
