import "leaflet/dist/leaflet.css";
import "./ui/base.css";
import "./ui/layout.css";
import { createApp } from "./app/app.js";
import { loadConfig } from "./app/config.js";
import { installAgents } from "./features/agents.js";
import { installBasemap } from "./features/basemap.js";
import { installColour } from "./features/colour.js";
import { installConflicts } from "./features/conflicts.js";
import { installDrawnSite } from "./features/drawn-site.js";
import { installDrive } from "./features/drive.js";
import { installDrivers } from "./features/drivers.js";
import { installEarthworks } from "./features/earthworks.js";
import { installEdit } from "./features/edit.js";
import { installEmbed } from "./features/embed.js";
import { installExport } from "./features/export.js";
import { installFarmLayers } from "./features/farm-layers.js";
import { installFarmLife } from "./features/farm-life.js";
import { installFields } from "./features/fields.js";
import { installGallery } from "./features/gallery.js";
import { installHelp } from "./features/help.js";
import { installHud } from "./features/hud.js";
import { installImport } from "./features/import.js";
import { installIncidents } from "./features/incidents.js";
import { installInspector } from "./features/inspector.js";
import { installKeepWork } from "./features/keep-work.js";
import { installLesson } from "./features/lesson.js";
import { installLinks } from "./features/links.js";
import { installMapTools } from "./features/map-tools.js";
import { installOffline } from "./features/offline.js";
import { installOpenFiles } from "./features/open-files.js";
import { installPhotoLayer } from "./features/photo-layer.js";
import { installReadout } from "./features/readout.js";
import { installRelief } from "./features/relief.js";
import { installRoster } from "./features/roster.js";
import { installShare } from "./features/share.js";
import { installSiteInfo } from "./features/site-info.js";
import { installStartFarm } from "./features/start-farm.js";
import { installStitch } from "./features/stitch.js";
import { installStudy } from "./features/study.js";
import { installSurfaceObjects } from "./features/surface-objects.js";
import { installSurfaces } from "./features/surfaces.js";
import { installTerrainDownloads } from "./features/terrain-downloads.js";
import { installTerrainSources } from "./features/terrain-files.js";
import { installTillage } from "./features/tillage.js";
import { installTilledGround } from "./features/tilled-ground.js";
import { installTimeline } from "./features/timeline.js";
import { installTracks } from "./features/tracks.js";
import { installTraffic } from "./features/traffic.js";
import { installTransport } from "./features/transport.js";
import { installTrips } from "./features/trips.js";
import { installUnits } from "./features/units.js";

/** Tabs, sections, buttons and keys appear in the order of this list. */
const FEATURES = [
  installMapTools,
  installSurfaces,
  installFields,
  installColour,
  installTraffic,
  installGallery,
  installLesson,
  installFarmLife,
  installRoster,
  installTillage,
  installTerrainSources,
  installRelief,
  installEarthworks,
  installEdit,
  installKeepWork,
  installBasemap,
  installPhotoLayer,
  installDrawnSite,
  installFarmLayers,
  installSiteInfo,
  installUnits,
  installReadout,
  installTilledGround,
  installAgents,
  installInspector,
  installTransport,
  installTimeline,
  installDrive,
  installHud,
  installSurfaceObjects,
  installIncidents,
  installDrivers,
  installTrips,
  installConflicts,
  installImport,
  installTracks,
  installOpenFiles,
  installStartFarm,
  installTerrainDownloads,
  installStitch,
  installStudy,
  installExport,
  installShare,
  installEmbed,
  installHelp,
  installLinks,
  installOffline,
];

const { config, problem } = await loadConfig();
const app = createApp(config);
if (problem) app.notices.error("The page's settings could not be read", problem);
for (const install of FEATURES) install(app);

// For scripts and tests; see docs/architecture.md.
Object.assign(window, {
  headland: {
    app,
    map: app.map,
    get site() {
      return app.store.state.site;
    },
    get tick() {
      return app.store.state.snapshot?.tick ?? 0;
    },
    get frame() {
      return app.playback.frame();
    },
    hash: async () => (await app.engine.call("linkState")).hash,
  },
});
