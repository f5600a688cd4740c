import { termsOf } from "./tokenize";

const WORDS = `ok okay yes yeah yep yup sure nope please thanks thank thx cheers sorry hello hi hey bye goodbye
good great nice perfect fine cool awesome excellent alright right exactly agreed lgtm lol hmm oh wow
look sound seem go ahead continue proceed carry keep let try wait never mind well done make sense`;

/** The terms with which people greet, thank, agree and urge on. They say nothing of any subject. */
export const SMALL_TALK: ReadonlySet<string> = new Set(termsOf(WORDS));
