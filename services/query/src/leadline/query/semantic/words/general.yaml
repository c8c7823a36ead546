not_plural: >
  ios os gas sms gps bus news series species analytics logistics statistics canvas alias bias atlas lens has was does
  its dns https aws ms
irregular:
  {people: person, children: child, men: man, women: woman, indices: index, criteria: criterion, statuses: status,
   bonuses: bonus, campuses: campus, buses: bus, analyses: analysis, diagnoses: diagnosis, leaves: leave,
   warehouses: warehouse, houses: house, menus: menu, skus: sku, apis: api, taxis: taxi, databases: database,
   cookies: cookie, movies: movie, calories: calorie, drives: drive}

# Words that can stand for one another in a name. A thing that really has the name always wins.
synonyms:
  - [customer, client]
  - [customer, buyer]
  - [employee, staff, staff member, worker]
  - [supplier, vendor]
  - [store, shop]
  - [track, song]
  - [movie, film]
  - [country, nation]
  - [state, province]
  - [department, dept]
  - [quantity, qty]
  - [postal code, zip, zip code, postcode]
  - [gender, sex]
  - [rep, representative]
  - [manager, reports to]
  - [salary, wage]
  - [cancelled, canceled]

spellings:
  cancelled: [canceled]
  canceled: [cancelled]
  male: [men]
  female: [women]

usual_breakdowns: [country, region, category, channel, status, type, platform, segment, department, plan, method]

country_words: [country, nation, 国家, 国籍]
# Names that the Unicode CLDR, which supplies the rest, does not list.
countries:
  US: [USA, US, U.S., U.S.A., United States of America, American]
  GB: [UK, U.K., Great Britain, Britain, British]
  CZ: [Czech Republic, Czech, 捷克共和国]
  KR: [Korea, Republic of Korea, Korean]
  NL: [Holland, Dutch]
  TR: [Turkey, Turkish]
  AE: [UAE, 阿联酋]
  HK: [Hong Kong, 香港, 中国香港]
  MO: [Macau, Macao, 澳门]
  TW: [中国台湾]
  IE: [Eire, Irish]
  ID: [印尼, Indonesian]
  AU: [Australian, 澳洲]
  BR: [Brasil, Brazilian]
  CA: [Canadian]
  CN: [Chinese]
  DE: [German]
  ES: [Spanish]
  FR: [French]
  IN: [Indian]
  IT: [Italian]
  JP: [Japanese]
  MX: [Mexican]
  PT: [Portuguese]
  RU: [Russian]
  SE: [Swedish]
