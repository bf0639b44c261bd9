import { Select } from "@mantine/core";
import { api } from "@/api/queries";
import { t } from "@/i18n";
import { steadyRows, useListing } from "./listing";

interface Props {
  label: string;
  /** Those who are not to be offered. */
  except: number[];
  onPick(id: number, name: string): void;
}

export function ColleaguePicker({ label, except, onPick }: Props) {
  const listing = useListing();
  const { data } = api.useQuery("get", "/api/v1/colleagues", { params: { query: listing.query } }, steadyRows);
  const people = (data?.rows ?? []).filter(({ id }) => !except.includes(id));
  return (
    <Select
      label={label}
      placeholder={t("Type a name")}
      searchable
      searchValue={listing.search}
      onSearchChange={listing.setSearch}
      filter={({ options }) => options}
      nothingFoundMessage={t("No one else. An administrator adds staff under People.")}
      data={people.map(({ id, name, department }) => ({
        value: String(id),
        label: department ? `${name} (${department})` : name,
      }))}
      value={null}
      onChange={(id, option) => option && onPick(Number(id), option.label)}
      maw={420}
    />
  );
}
