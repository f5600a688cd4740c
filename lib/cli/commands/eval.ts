import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, positiveInteger } from "@/lib/cli/option-values";

export function registerEval(program: Command): void {
  const locomo = new Option(
    "--locomo <folder>",
    "load the published LoCoMo files into locomo-* banks, and run their questions",
  );
  program
    .command("eval")
    .description("run a bank's recall checks, and report recall@k, hit@k and MRR")
    .option("--bank <bank>", "a bank's name or id; repeat for several", collect)
    .option(
      "--checks <file>",
      'first save the checks in this JSON Lines file: {"query": "...", "expected": ["key"]}',
    )
    .addOption(
      new Option(
        "--set <folder>",
        "load and score each NAME.memories.jsonl with its NAME.questions.jsonl",
      ).conflicts(["bank", "checks", "locomo"]),
    )
    .addOption(locomo.conflicts(["bank", "checks"]))
    .option("-k, --k <ranks>", "how many results count, such as 10 or 5,10,20 (default: 10)", (list) =>
      list.split(",").map(positiveInteger),
    )
    .addOption(
      new Option("--budget <budget>", "how many candidates to examine").choices(["low", "mid", "high"]),
    )
    .option("--without <signal>", "switch a ranking signal off; repeat for several", collect)
    .option("--min-recall <share>", "fail if recall at the first k is below this", share)
    .action(async (flags, command) => (await import("@/lib/cli/eval/run-eval")).runEval(flags, command));
}

function share(value: string): number {
  if (!/^(?:0?\.\d+|0|1(?:\.0+)?)$/.test(value))
    throw new InvalidArgumentError("It must be from 0 to 1, such as 0.8.");
  return Number(value);
}
