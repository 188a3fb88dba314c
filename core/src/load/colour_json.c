/* How a scenario reads a site's photograph. */
#include "load/scenario_parts.h"

static hl_palette_entry read_entry(const hl_scenario *scenario, const hl_json *item) {
    hl_palette_entry entry = {0};
    hl_json rgb = hl_json_required(item, "rgb", "[89, 119, 29]");
    if (hl_json_count(&rgb) != 3) {
        hl_json_fail(&rgb, HL_INVALID, "must be red, green and blue, as in [89, 119, 29]");
        return entry;
    }
    HL_JSON_EACH(band, &rgb) {
        entry.rgb[band.index] = (uint8_t)hl_json_as_whole(&band, 0, 0, 255);
    }
    hl_json profile = hl_json_required(item, "profile", "\"grass\"");
    entry.profile = (uint8_t)hl_read_profile_name(scenario, &profile);
    return entry;
}

static void read_entries(hl_scenario *scenario, const hl_json *list) {
    uint32_t count = hl_json_count(list);
    if (count == 0 || count > HL_MAX_PALETTE) {
        hl_json_fail(list, count ? HL_LIMIT : HL_INVALID,
                     "must list 1 to %d colours; leave it out for the built-in ones",
                     HL_MAX_PALETTE);
        return;
    }
    scenario->palette.count = count;
    HL_JSON_EACH(item, list) {
        scenario->palette.entries[item.index] = read_entry(scenario, &item);
    }
}

void hl_read_colour(hl_scenario *scenario, const hl_json *root) {
    hl_json colour = hl_json_member(root, "colour");
    bool has_settings = cJSON_IsObject(colour.value);
    if (!has_settings && !hl_json_as_bool(&colour, false)) {
        return;
    }
    hl_palette_built_in(&scenario->palette);
    if (!has_settings) {
        return;
    }
    hl_json window = hl_json_member(&colour, "window");
    scenario->palette.window =
        (uint32_t)hl_json_as_whole(&window, HL_DEFAULT_WINDOW, 1, HL_MAX_WINDOW);
    if (scenario->palette.window % 2 == 0) {
        hl_json_fail(&window, HL_INVALID, "must be odd, so that it has a centre pixel");
    }
    hl_json list = hl_json_member(&colour, "palette");
    if (list.value) {
        read_entries(scenario, &list);
    }
}

hl_status hl_palette_load(hl_text text, hl_scenario *scenario, hl_error *error) {
    hl_json_file file = {"scenario", error, NULL};
    hl_json root = hl_json_open(&file, text);
    *scenario = hl_scenario_defaults();
    hl_read_profiles(scenario, &root);
    hl_read_colour(scenario, &root);
    hl_json_close(&file);
    return error->status;
}
