starter: Key figures
overview: Overview
mine: My dashboard
copy_of: Copy of {title}
pinned: "Pinned to “{title}”. It is on the Dashboards page."
no_such_dashboard: "You can edit no dashboard called “{title}”. Name another, or say “pin this” for your own."
several_dashboards: "Several dashboards are called “{title}”. Choose one with the Pin button under the result."
only_sql: That question needs SQL, and a tile holds a typed query. Ask it more simply.
nothing_to_send: That tab has no tiles, so there is nothing to send.
broken_tile: "Mend or remove the tile “{title}” first. {reason}"
remarked: "{title} ({remarks})"
