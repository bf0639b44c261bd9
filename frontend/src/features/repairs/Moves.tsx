import { Table } from "@mantine/core";
import type { RegradeMove, RegradeStanding } from "@/api/schema";
import { decimal, percent, t } from "@/i18n";
import { Pager } from "@/ui/List";
import { pageOf, useListing } from "@/ui/listing";

function onItem({ score, unscored }: RegradeStanding): string {
  if (unscored) return { waiting: t("to mark"), unheard: t("not heard"), dropped: t("dropped") }[unscored];
  return percent(score);
}

function overall({ points, ability, mastery }: RegradeStanding): string {
  if (points) return `${decimal(points.earned)}/${decimal(points.possible)}`;
  if (ability !== undefined) return String(ability);
  return mastery === undefined ? "–" : percent(mastery);
}

/** Each attempt before and after a repair. */
export function Moves({ moves, withClass }: { moves: RegradeMove[]; withClass: boolean }) {
  const listing = useListing(12);
  const measure = moves.some(({ before }) => before.points)
    ? t("Points")
    : moves.some(({ before, after }) => before.ability ?? after.ability)
      ? t("Score")
      : t("Mastery");
  return (
    <div>
      <Table aria-label={t("Scores that move")}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t("Student")}</Table.Th>
            {withClass && <Table.Th>{t("Class")}</Table.Th>}
            <Table.Th>{t("This item")}</Table.Th>
            <Table.Th>{measure}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {pageOf(moves, listing, () => "").rows.map(({ attempt_id, student_name, class_name, before, after }) => (
            <Table.Tr key={attempt_id}>
              <Table.Td>{student_name}</Table.Td>
              {withClass && <Table.Td>{class_name}</Table.Td>}
              {[onItem, overall].map((show) => (
                <Table.Td key={show.name} style={{ whiteSpace: "nowrap" }}>
                  {t("{{from}} → {{to}}", { from: show(before), to: show(after) })}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager listing={listing} total={moves.length} />
    </div>
  );
}
