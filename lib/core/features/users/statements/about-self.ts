// Tells a clause that says something lasting about its speaker from one about the matter at hand.

/** Any one of these words, where `_` stands for a space. */
function oneOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})\\b`;
}

function opening(pattern: string): RegExp {
  return new RegExp(`^${pattern}`, "i");
}

const HEDGE =
  oneOf(`also actually really just still currently now recently already absolutely definitely totally so
  very quite pretty rather a_bit a_little kind_of much honestly personally basically strongly only mostly mainly`);
const HEDGES = `(?:${HEDGE} ){0,3}`;
const HABIT = oneOf(
  "always usually never often rarely seldom normally generally sometimes typically no_longer",
);

/** It points at this conversation or this moment. */
const FOR_NOW = new RegExp(
  `\\b${oneOf(`you your this these those here today tonight tomorrow yesterday right_now for_now just_now at_the_moment
    next_week next_weekend last_night for_the_trip kidding joking`)}`,
  "i",
);

const PASSING_STATE = opening(
  oneOf(`fine good great well ok okay alright sorry sure unsure certain back done finished ready tired exhausted sleepy
    hungry starving thirsty bored confused lost stuck glad happy sad upset angry annoyed frustrated furious excited
    nervous worried anxious_about stressed curious afraid(?!_of) aware unable able impressed surprised disappointed
    grateful thankful busy free late early cold hot sick in(?!_(?:my|a_wheelchair|recovery|remission|college|school))
    on(?!_(?:a_(?:\\S+_){0,2}diet|\\S+_medication|medication|insulin|warfarin|blood|the_spectrum|\\w+ity_leave))
    at about gonna supposed all off out up down home with told asked serious right wrong the_one logged signed owed
    entitled due eligible promised getting`),
);
const LASTING_ACTIVITY = opening(
  oneOf(`living working_(?:as|at|for|in|from) studying learning training taking(?!_(?:a|an|the|my)\\b) expecting
    breastfeeding nursing recovering moving_to relocating raising dating suffering getting_married majoring turning_\\d+`),
);
const IN_A_PLACE = /^in \p{Lu}/u;

const PASSING_POSSESSION = opening(
  `(?:to\\b|(?:\\S+ ){0,3}?${oneOf(`questions? problems? issues? ideas? clue doubts? errors? bugs? requests? meetings?
    appointments? interviews? exams? tests? deadlines? flights? orders? bookings? reservations? tickets? files? lists?
    functions? tasks? feeling headache cold minutes? hours? time left nothing something another`)})`,
);
const LIFE_SO_FAR = opening(
  oneOf(
    `lived worked moved retired been_(?:an?|vegan|vegetarian|sober|married|diagnosed|living|working_(?:as|at|for|in)|
    allergic|diabetic|studying|learning) always switched quit given_up`.replace(/\|\s+/g, "|"),
  ),
);
const LIFE_EVENT = opening(
  oneOf(`moved relocated was_born was_raised was_diagnosed grew_up got_(?:married|engaged|divorced|promoted) graduated
    retired adopted quit gave_up used_to became turned_\\d+ switched_to studied_at majored
    (?:started|stopped)_(?:working_(?:at|as|for)|a_new_job|eating|drinking|smoking|taking)
    (?:bought|got)_an?_(?:new_)?(?:house|flat|apartment|car|dog|cat|puppy|kitten|job)`),
);
const INABILITY = opening(
  `(?:can't|cannot|can not|can only|can|must not|shouldn't) ${oneOf("eat drink stand tolerate digest swim drive speak walk hear have")}`,
);
const STANDING_NEED = opening(
  `(?:need|require) (?:a )?${oneOf("wheelchair step-free glasses insulin captions")}`,
);

/** Verbs of wanting, thinking and asking, helpers, and past forms that do not end in -ed. */
const PASSING_VERB = opening(
  oneOf(`want wanna need think guess wonder mean see know understand agree disagree hope wish feel get believe suppose
    assume expect doubt bet reckon figure remember recall forget notice realise realize appreciate apologise apologize
    thank promise swear accept confirm ask say tell request demand insist suggest recommend plan intend try keep seem
    find look hear mind care give would will shall should could can cannot must might may \\w+n't gotta am do did was were
    had got went saw said told thought forgot found made took gave came ran ate bought paid sent left lost broke wrote
    read heard felt met put set meant knew kept spent brought began sold won fell slept woke drank drove flew spoke
    chose built caught hit cut hurt \\w*[^e\\s]ed agreed`),
);
const POINTS_BACK =
  /^\S+ (?:it|that|them|one|so|too|both|either|the (?:\w+ ){0,2}(?:one|idea|option|answer|plan))\b/i;

const OWN_THING = new RegExp(
  `^(?:[\\p{L}\\d'-]+ ){0,3}?${oneOf(`name nickname surname pronouns age birthday birthdate date_of_birth address home house
    flat apartment city town hometown country postcode zip_code time_?zone e-?mail phone_number mobile_number cell_number
    job occupation profession role title employer company team boss manager major degree school university language
    tongue nationality religion diet allergy allergies blood_type medications? doctor condition height weight size
    hobby hobbies favou?rite preferred preference goal editor car wife husband partner spouse girlfriend boyfriend
    fianc\\S+ sons? daughters? kids? child children baby twins mother mum mom father dad parents sisters? brothers?
    grand\\w+ family dogs? cats? pets? puppy anniversary`)}`,
  "iu",
);
const STANDING_VERB = new RegExp(
  `(?:'s|:| ${oneOf(`is are has have lives? works? goes studies likes? loves? hates? prefers? eats? speaks? turns was_born
    can't doesn't don't changed died passed_away`)}) `,
  "i",
);
const PASSING_PREDICATE =
  /\b(?:is|are) (?:not |still )?(?:\w+ing|broken|wrong|down|late|sick|ill|out|away|a mess|incorrect)\b|\b(?:said|says|told|asked|wants|thinks)\b/i;

/** Other languages get only the commonest forms: a name, a home, a job, a diet and an allergy. */
const IN_OTHER_LANGUAGES = new RegExp(
  `^(?:${[
    "ich (?:heiße|wohne|lebe in|arbeite (?:als|bei)|bin (?:allergisch|vegetari|vegan))|mein name ist|meine adresse",
    "(?:yo )?(?:me llamo|vivo en|trabajo (?:en|como|de)|soy (?:alérgic|vegetarian|vegan))|mi (?:nombre|dirección) es",
    "je (?:m'appelle|vis à|travaille (?:chez|comme)|suis (?:allergique|végétarien|végan))|j'habite|mon adresse est",
    "(?:eu )?(?:me chamo|moro (?:em|n[ao])|sou (?:alérgic|vegetarian|vegan))|(?:o )?meu nome é",
    "mi chiamo|abito (?:a|in) |sono (?:allergic|vegetarian|vegan)",
    "ik (?:heet|woon|werk (?:als|bij)|ben (?:allergisch|vegetari|vegan))",
    "меня зовут|я (?:живу|работаю|вегетариан|веган)|у меня аллергия",
    "我(?:叫|住在|对.{1,12}过敏|吃素)",
  ].join("|")})`,
  "iu",
);

function after(pattern: string, text: string): string | undefined {
  const match = opening(pattern).exec(text);
  return match ? text.slice(match[0].length) : undefined;
}

function isLastingState(state: string): boolean {
  if (LASTING_ACTIVITY.test(state) || IN_A_PLACE.test(state)) return true;
  return !PASSING_STATE.test(state) && !/^\w{2,}ing\b|^(?:not|it|that)?$/i.test(state);
}

function isLastingPossession(thing: string): boolean {
  if (LIFE_SO_FAR.test(thing)) return true;
  const isPerfect = /^(?:never |not )?(?:been|done|seen|had|made|taken|gone|written|sent|paid|read|\w+ed)\b/i;
  return (
    !isPerfect.test(thing) && !PASSING_POSSESSION.test(thing) && !/^(?:it|that|them|one|the)\b/i.test(thing)
  );
}

function isLastingDeed(deed: string): boolean {
  if ([LIFE_EVENT, INABILITY, STANDING_NEED].some((pattern) => pattern.test(deed))) return true;
  const habit = after(`${HABIT} `, deed);
  const verb = habit ?? after(`(?:don't|do not|do) ${HEDGES}`, deed) ?? deed;
  if (POINTS_BACK.test(verb)) return false;
  if (habit !== undefined && /^(?:want|need|forget|get|feel|try|keep)\b/i.test(verb)) return true;
  if (/^have /i.test(verb)) return isLastingPossession(verb.slice("have ".length));
  return !PASSING_VERB.test(verb) && (verb.includes(" ") || verb !== deed || /^(?:smoke|vape)$/i.test(verb));
}

export function isAboutSelf(clause: string): boolean {
  if (IN_OTHER_LANGUAGES.test(clause)) return true;
  if (/^(?:(?:you can|please|just) )?call me (?!back|at|on|when|if|later|tomorrow|an? )/i.test(clause))
    return true;
  if (
    /^I (?:always )?prefer (?:that |it when |when )?you\b|^my (?:phone|mobile|cell) is [+(\d]/i.test(clause)
  )
    return true;
  if (FOR_NOW.test(clause)) return false;

  const state = after(`(?:I'?m|I ${HEDGES}am) ${HEDGES}(?:not |no longer )?${HEDGES}`, clause);
  if (state !== undefined) return isLastingState(state);
  const thing = after(`(?:I've|I ${HEDGES}have) ${HEDGES}(?:got )?`, clause);
  if (thing !== undefined) return isLastingPossession(thing);
  const deed = after(`I ${HEDGES}`, clause);
  if (deed !== undefined) return isLastingDeed(deed);
  const own = after("my ", clause);
  if (own !== undefined)
    return OWN_THING.test(own) && STANDING_VERB.test(own) && !PASSING_PREDICATE.test(own);
  return /^we (?:just )?(?:live |moved to |have \w+ (?:kids?|child|children|dogs?|cats?|sons?|daughters?)\b)/i.test(
    clause,
  );
}
