import { stem } from "@/lib/core/kernel/text/stem";

export function wordsIn(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Words that mean the same in a fact, each line under its first. */
const SYNONYMS = `enable turned-on|need require required mandatory compulsory|like enjoy love|call name|repo repository|config configuration
doc documentation|db database|postgres postgresql|maximum max|minimum min|favourite favorite|colour color|allow permit
dev development|prod production|app application|auth authentication|mother mum mom|father dad|flat apartment|licence license
child kid|lint linter`;
const SAID_AS = new Map(
  SYNONYMS.split(/[|\n]/).flatMap((line) => {
    const [first = "", ...others] = line.split(" ").map((word) => stem(word));
    return others.map((other) => [other, first] as const);
  }),
);

/** One form for a lower-case word, its inflections and its synonyms. */
export function rootOf(word: string): string {
  const stemmed = stem(word);
  return SAID_AS.get(stemmed) ?? stemmed;
}

export function rootsIn(list: string): ReadonlySet<string> {
  return new Set([...wordsIn(list)].map(rootOf));
}

// Closed classes, matched as they are written.

export const ARTICLES = wordsIn(`a an the our its their his her this that these those your all every each any
  der das ein eine el la los las le les un una une`);
export const FILLERS = wordsIn(
  `always really just please still currently actually simply very definitely ever`,
);
export const LINKS =
  wordsIn(`in on at to from for with by of as into onto through via under over above below before after
  behind between during per without within about against than until near inside outside across around since off
  bei für mit nach auf im en con para por em chez à sur dans pour avec в на для с`);
export const BE = wordsIn("is are am was were be been being ist sind es está son est sont é 是");
export const HELPERS = wordsIn("has have had do does did must should shall will can could may might would");
export const NEGATIONS = wordsIn("not no never nicht kein keine nunca não ne pas non не нет 不 没");
export const JOINERS = wordsIn("and but so because which although though whereas sondern aber pero mais но");
export const CONDITIONS = wordsIn("if when whenever unless while where once");
export const SELF = wordsIn("i me user ich je yo я 我");
export const PRONOUNS = wordsIn("we you it they he she there wir nous мы 我们");
export const IRREGULAR_PAST =
  wordsIn(`went gone ran read met bought sold saw seen ate took taken made wrote written rewrote
  rewritten built kept sent held done left gave given grew grown found spent paid broke broken won lost began became
  got quit led laid rebuilt flew drove swam had told said taught brought fell born known shown chosen hidden frozen forbidden`);

/** Says that something is different from before. */
export const NOW = wordsIn(`now nowadays anymore instead henceforth again recently new correction update
  jetzt nun inzwischen mehr ahora ya désormais maintenant agora mudou cambió changé geändert ora adesso теперь сейчас
  больше 现在 改用 改为 改成 不再 已经 今は 変更`);
/** Says that it comes on top of what there was. */
export const ALSO =
  wordsIn(`also too additionally another besides auch außerdem también aussi também anche тоже также
  也 还`);
/** A fault that is fixed is gone, though a fixed price is not. */
export const FAULTS = rootsIn("bug issue problem leak crash error outage regression");
export const HEDGES = wordsIn("might may maybe perhaps could possibly someday probably");

// Open classes, matched by root.

export const INTENTIONS = rootsIn("consider think plan hope wish propose suggest wonder evaluate discuss");
/** Their object, or their subject if they have none, is what no longer holds. */
export const ENDINGS =
  rootsIn(`stop quit drop remove delete retire deprecate decommission abandon cancel sell leave left
  ditch discontinue sunset uninstall resign finish close lift revoke revert scrap end die replace supersede divorce suspend terminate graduate resolve`);
/** They lead to a new value. */
export const CHANGES =
  rootsIn(`switch move migrate change rename upgrade downgrade raise lower increase decrease reduce cut
  bump extend shorten relocate reschedule postpone delay slip promote transfer reassign rewrite rewrote rewritten convert
  become grow shrink double halve update swap hand rise rose adopt transition reach turn fall climb jump dye`);
/** A subject can have many of what these take, so another one replaces nothing. */
export const MANY =
  rootsIn(`like hate dislike have own support accept handle contain include offer provide allow forbid
  avoid need depend speak know play take eat drink watch visit learn collect subscribe follow attend want add fix
  publish consume emit expose export import check validate verify reject ignore skip cover call interest translate
  available compatible integrate talk ask mention meet practise practice teach wear cook volunteer try fail break cause return
  listen install test review contribute help show log record afraid allergic good bad fond fluent member friend`);
/** A person has one at a time of what these take. */
export const ONE_AT_A_TIME =
  rootsIn(`live reside base work drive commute report weigh earn bank date marry engage rent
  major study stay pay wake employ`);
/** One holder at a time: "Ada owns billing" gives way to "Bo owns billing". */
export const ROLES = rootsIn("own maintain lead manage head chair responsible charge handle call");
/** They only say where or what something is. */
export const LIGHT = rootsIn("be put keep go live store set do locate sit stay happen belong reside host");
export const VERBS = new Set([
  ...ENDINGS,
  ...CHANGES,
  ...MANY,
  ...ONE_AT_A_TIME,
  ...LIGHT,
  ...rootsIn(`use run expire start begin last cost prefer send write build deploy serve hold get make retry rotate reset
    maintain manage lead open default point connect ship launch pin mean come give buy belong`),
]);

/** They name a property that has one value. */
export const ATTRIBUTES =
  rootsIn(`version limit threshold retention ttl size count number length timeout interval frequency
  rate period duration time date deadline price cost budget quota level port url address email phone name title status
  owner manager lead default favourite preferred primary main current zone region provider path location method mode
  policy target goal plan tier language format engine framework runtime editor job role employer colour schedule value`);
/** They stand for whoever keeps the memory, and tell no subject from another. */
export const EVERYONE = rootsIn("project team company repo codebase everyone");
/** A number after one of these names a thing and measures nothing. */
export const NUMBERED =
  rootsIn(`ticket issue order pr request build step migration invoice bug case incident task chapter sprint
  room error item phase question lesson episode week day session`);

/** Each is the denial of the word that it stands for here. */
export const OPPOSITES: ReadonlyMap<string, string> = new Map(
  `disabled enabled|disable enable|forbidden allowed|prohibited allowed|banned allowed|disallowed allowed|optional required
unsupported supported|unavailable available|inactive active|unemployed employed|unlocked locked|unpinned pinned|deactivated active|dislike like
dislikes likes|hate like|hates likes|unencrypted encrypted|unstable stable|invalid valid|unlimited limited
turned-off enabled`
    .split(/[|\n]/)
    .map((line) => line.split(" ") as [string, string]),
);

/** Set phrases, each with the one word that says the same. */
export const PHRASES: [RegExp, string][] = [
  [/\b(?:cannot|can['’]t)\b/gi, "can not"],
  [/\bwon['’]t\b/gi, "will not"],
  [/n['’]t\b/gi, " not"],
  [/['’]m\b/gi, " am"],
  [/['’]re\b/gi, " are"],
  [/['’]ve\b/gi, " have"],
  [/['’]ll\b/gi, " will"],
  [/\b(it|he|she|that|there)['’]s\b/gi, "$1 is"],
  [/\bno longer\b/gi, "now not"],
  [
    /\b(?:any (?:more|longer)|these days|from now on|going forward|as of (?:now|today|this \w+)|starting (?:today|tomorrow|next \w+)|effective (?:immediately|today)|change of plans?)\b/gi,
    "now",
  ],
  [/\b(?:instead of|rather than|in place of|anstatt|en lugar de|au lieu de)\b|вместо/gi, "instead-of"],
  [/\b(?:since|after) the (?:reorg\w*|move|migration|rewrite|redesign|upgrade|switch)\b,?/gi, "now"],
  [/\b(?:has|have) (?:started|begun) (?=\w+ing\b)/gi, "is now "],
  [/\bgot (?=(?:married|engaged|divorced)\b)/gi, "is now "],
  [/\b(?:am|is|are) down to(?= \D?\d)/gi, "changed to"],
  [/\bswapped in\b|\b(?:standardi[sz]ed|settled) on\b/gi, "switched to"],
  [/\btraded ((?:\w+ ){1,3}?)(?:in )?for\b/gi, "switched $1to"],
  [/\b(moved|switched|changed|cut) over to\b/gi, "switched to"],
  [/\bcut out\b/gi, "quit"],
  [/\bgenerally available\b/gi, "stable"],
  [/\bwould rather\b/gi, "prefer"],
  [/\b(?:as well(?! as)|in addition)\b/gi, "also"],
  [/\b(?:gave|given|giving) up(?: on)?\b|\bdropped out(?: of)?\b|\bstepped down(?: as| from)?\b/gi, "quit"],
  [/\b(?:ripped|phased|took|taken) out\b|\b(?:shut|torn|tore) down\b|\bgot rid of\b/gi, "removed"],
  [/\b(?:moved|migrated|switched) (?:off(?: of)?|away from|out of)\b/gi, "switched from"],
  [/\b(?:is|are) (?:gone|obsolete|over|out)(?=\s*(?:[.,;!]|now|and|$))/gi, "was removed"],
  [/\b(?:broke|broken|split) up(?: with)?\b/gi, "quit"],
  [
    /\b(?:went|gone) (?:up|down)\b|\bpushed (?:back|out)\b|\bpushed(?= to (?:\w+day|next|\d))|\bbrought forward\b/gi,
    "changed",
  ],
  [/\b(?:was|got|been) (?:laid off|fired|let go) (?:from|by)\b/gi, "quit"],
  [/\b(?:turned|switched) (on|off)\b/gi, "turned-$1"],
  [/\b(?:am|is|are) back (?=in|at|on)/gi, "is now "],
  [/\bported\b/gi, "migrated"],
  [/\b(?:dropped|fell) (?=to \D?\d)/gi, "changed "],
  [
    /(?<!\b(?:is|are|am|was|were|been|stop|stopped|started|avoid|prefer|not|now|still|keep)) using\b/gi,
    " with",
  ],
  [/\btraded in\b/gi, "sold"],
  [/\b(?:every|each) night\b/gi, "nightly"],
  [/\b(?:every|each|once an?) (hour|week|month|year)\b/gi, "$1ly"],
  [/\b(?:every|each|once a) day\b/gi, "daily"],
  [/(?<=\d) years old\b/gi, ""],
  [/\bne (\p{L}+) plus\b/giu, "maintenant ne $1"],
  [/\b(?:took|takes|taken) over(?: as)?\b/gi, "now leads"],
  [/\blooks after\b|\bis in charge of\b|\bis responsible for\b/gi, "maintains"],
  [/^(?:remember|note|keep in mind|make sure)(?: that| to|:)\s*/gi, ""],
  [/\b(?:needs?|requires?) (?:approval|sign-off) (?:from|by)\b/gi, "must be approved by"],
  [/\b(?:has|have|needs?) to\b/gi, "must"],
  [/\bmust have\b/gi, "needs"],
];
