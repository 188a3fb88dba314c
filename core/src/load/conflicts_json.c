#include "load/scenario_parts.h"

void hl_read_conflicts(hl_conflict_settings *settings, const hl_json *root) {
    hl_json conflicts = hl_json_member(root, "conflicts");
    if (!cJSON_IsObject(conflicts.value)) {
        settings->is_on = hl_json_as_bool(&conflicts, false);
        return;
    }
    settings->is_on = true;
    HL_READ_SETTING(&conflicts, settings, ttc_s, 0.1, 30);
    HL_READ_SETTING(&conflicts, settings, drac_mps2, 0.1, 20);
    HL_READ_SETTING(&conflicts, settings, pet_s, 0.1, 5);
    HL_READ_SETTING(&conflicts, settings, range_m, 10, 1000);
}
