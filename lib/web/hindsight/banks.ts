import { z } from "zod";
import type { Json, JsonObject } from "@/lib/contract/json";
import { allPages } from "@/lib/contract/pages";
import { type Handler, hindsightIdOf, Slice, unlessNoBank } from "./call";

const TRAITS = ["skepticism", "literalism", "empathy"] as const;
const Level = z.int().min(1).max(5).nullish();

const Profile = z.looseObject({
  name: z.string().nullish(),
  mission: z.string().nullish(),
  reflect_mission: z.string().nullish(),
  disposition: z.object({ skepticism: Level, literalism: Level, empathy: Level }).nullish(),
  disposition_skepticism: Level,
  disposition_literalism: Level,
  disposition_empathy: Level,
});

const Listing = z.object({
  q: z.string().optional(),
  limit: z.int().min(0).optional(),
  offset: Slice.offset,
});

type ShownProfile = { bank_id: string; name: Json; mission: Json; disposition: object };

function toProfile(bank_id: string, stored: JsonObject = {}): ShownProfile {
  const disposition = Object.fromEntries(TRAITS.map((trait) => [trait, stored[`disposition_${trait}`] ?? 3]));
  return { bank_id, name: stored.name ?? bank_id, mission: stored.mission ?? "", disposition };
}

/** With no limit it lists every bank, since older clients do not page. */
export const listBanks: Handler = async ({ client, query }) => {
  const { q = "", limit, offset } = query(Listing);
  async function fetchPage(
    cursor: string | undefined,
  ): Promise<{ banks: ShownProfile[]; next_cursor: string | null }> {
    const page = await client.listBanks({ limit: 200, cursor });
    const { profiles } = await client.getBankProfiles({ banks: page.banks.map(({ id }) => id) });
    const banks = page.banks.map((bank) => ({
      ...toProfile(hindsightIdOf(bank), profiles[bank.id]),
      created_at: bank.created_at,
      updated_at: bank.changed_at,
    }));
    return { ...page, banks };
  }
  const found = (await allPages(fetchPage, ({ banks }) => banks)).filter(({ bank_id, name }) =>
    [bank_id, name].some((text) => String(text).toLowerCase().includes(q.toLowerCase())),
  );
  const size = limit ?? found.length;
  return { banks: found.slice(offset, offset + size), total: found.length, limit: size, offset };
};

export const putBank: Handler = async ({ client, bank, bank_id, body }) => {
  const { disposition, reflect_mission, ...sent } = await body(Profile);
  const traits = TRAITS.map((trait) => [
    `disposition_${trait}`,
    sent[`disposition_${trait}`] ?? disposition?.[trait],
  ]);
  const fields = Object.entries({
    ...sent,
    ...Object.fromEntries(traits),
    mission: reflect_mission ?? sent.mission,
  });
  const given = Object.fromEntries(
    fields.filter(([, value]) => value !== null && value !== undefined),
  ) as JsonObject;
  return toProfile(bank_id, (await client.putBankProfile({ bank, profile: given })).profile);
};

export const getProfile: Handler = async ({ client, bank, bank_id }) => {
  const { id } = await client.getBank({ bank });
  return toProfile(bank_id, (await client.getBankProfiles({ banks: [id] })).profiles[id]);
};

export const deleteBank: Handler = async ({ client, bank }) => {
  const { deleted } = await client.deleteBank({ bank }).catch(unlessNoBank({ deleted: 0 }));
  return { success: true, message: `Deleted ${deleted} memories.`, deleted_count: deleted };
};
