import { stem as porterStem } from "porter2";

// A suffix stripper cannot see that "bought" is "buy". Forms that are also common words of their own
// ("left", "ground", "rose") are not listed.
const IRREGULAR_FORMS = `become became|begin began begun|break broke broken|bring brought|build built|buy bought
catch caught|child children|choose chose chosen|come came|deal dealt|dig dug|draw drew drawn|drink drank drunk
drive drove driven|eat ate eaten|fall fell fallen|feed fed|feel felt|fight fought|find found|fly flew flown
foot feet|forget forgot forgotten|freeze froze frozen|get got gotten|give gave given|go went gone goes
grow grew grown|hang hung|hear heard|hide hid hidden|hold held|keep kept|know knew known|lead led|learn learnt
lend lent|lose lost|make made|man men|mean meant|meet met|mouse mice|pay paid|ride rode ridden|run ran|say said
see saw seen|seek sought|sell sold|send sent|shoot shot|show shown|sing sang sung|sit sat|sleep slept
speak spoke spoken|spend spent|stand stood|steal stole stolen|stick stuck|swim swam swum|take took taken
teach taught|tell told|think thought|throw threw thrown|tooth teeth|understand understood|wake woke woken
wear wore worn|win won|woman women|write wrote written`;

const BASE_FORMS = new Map(
  IRREGULAR_FORMS.split(/[|\n]/).flatMap((entry) => {
    const [base = "", ...forms] = entry.split(" ");
    return forms.map((form) => [form, base] as const);
  }),
);

/** The English stem of a lower-case word. Words in other scripts, or with digits, stay as they are. */
export function stem(word: string): string {
  return /^[a-z]+$/.test(word) ? porterStem(BASE_FORMS.get(word) ?? word) : word;
}
