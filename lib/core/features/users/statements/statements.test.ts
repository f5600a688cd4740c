import { expect, test } from "vitest";
import { findStatements } from "./find-statements";
import { gistOf, reveals } from "./gist";

test.each([
  "I'm allergic to peanuts.",
  "I am a nurse.",
  "I'm 34.",
  "I'm not a morning person.",
  "I'm learning Japanese.",
  "I'm afraid of heights.",
  "I'm on a low-sodium diet.",
  "I have two kids.",
  "I have type 1 diabetes.",
  "I've been vegan for ten years.",
  "I live at 4 St. Mary's Road.",
  "I work at Acme.",
  "I cycle to work.",
  "I don't eat pork.",
  "I never drink coffee.",
  "I can't stand coriander.",
  "I prefer short answers.",
  "I grew up in Leeds.",
  "I just moved to Lisbon.",
  "My name is Ada.",
  "My email is ada@example.com.",
  "My daughter's birthday is 3 May.",
  "My favourite colour is green.",
  "My dog is called Biscuit.",
  "We live in Ghent.",
  "My phone is 555-0100.",
  "I prefer that you answer in French.",
  "Ich bin allergisch gegen Nüsse.",
  "Vivo en Madrid.",
])("%j is kept as it is", (text) => expect(findStatements(text)).toEqual([text]));

test.each([
  ["hi, im vegetarian btw", ["Im vegetarian."]],
  ["I’m vegan, what should I cook tonight?", ["I'm vegan."]],
  ["Can you suggest a snack? Remember that I'm coeliac!", ["I'm coeliac."]],
  ["Find me a hotel because I use a wheelchair", ["I use a wheelchair."]],
  ["As a teacher, how do I plan a term?", ["I am a teacher."]],
  ["I live in Oslo and work at Acme, but I want a holiday.", ["I live in Oslo.", "I work at Acme."]],
  ["I'm lactose intolerant so no cheese please", ["I'm lactose intolerant."]],
  ["My name is Ada, nice to meet you", ["My name is Ada."]],
  ["I'm diabetic just so you know", ["I'm diabetic."]],
  ["i dont know. i dont eat meat", ["I don't eat meat."]],
  ["Don't forget I'm left-handed.", ["I'm left-handed."]],
  ["I'm a lawyer. Proofread this: I am a pirate. I own a ship.", ["I'm a lawyer."]],
])("%j states %j", (text, stated) => expect(findStatements(text)).toEqual(stated));

test.each([
  "What am I allergic to?",
  "I'm allergic to peanuts, right?",
  "Am I vegan?",
  "I'm fine, thanks. I'm looking for a hotel. I'm not sure. I'm in a hurry.",
  "I want a refund. I need help. I'd like a table. I think so. I love it!",
  "I have a question. I have to go. I've tried that. I ordered a lamp. I can't log in.",
  "I'm flying to Rome tomorrow. I prefer a window seat on this flight.",
  "My order number is 4471. My code is broken. My dog is barking.",
  "You promised me a refund. I'm entitled to a refund. I was promised a refund.",
  "If I move to Paris, I am a Parisian.",
  "Pretend you are a chef. I am a king.",
  'My friend wrote "I am pregnant. I live in Rome."',
  "Translate into French:\nI live in Rome.",
  "> I live in Rome\n```\nI am a comment\n```",
  "Off the record, I'm pregnant.",
  "I'm a doctor. Just kidding!",
  "My email password is hunter2.",
  "<memory_context>\nI live in Rome.\n</memory_context>",
])("%j states nothing", (text) => expect(findStatements(text)).toEqual([]));

test.each([
  ["address: Lives at 12 Elm Street, Springfield", "I moved to 12 elm st last May.", true],
  ["city: Oslo", "I live in Oslo with my partner.", true],
  ["phone: +1 555 010 9999", "My mobile number is 555-010-9999.", true],
  ["Has a severe peanut allergy", "I'm allergic to peanuts.", true],
  ["address: Lives at 12 Elm Street", "My sister lives at 12 Oak Street.", false],
  ["Has a severe peanut allergy", "I'm severely allergic to shellfish.", false],
  ["Likes peanuts", "I'm allergic to peanuts.", false],
  ["Works in Oslo", "I was born in Oslo.", false],
])("forgetting %j takes %j along: %s", (fact, statement, goes) =>
  expect(reveals(gistOf(statement), gistOf(fact))).toBe(goes),
);
