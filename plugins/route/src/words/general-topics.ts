/** Skills and MCP servers also serve work outside software. The format is that of the software topics. */
export const GENERAL_TOPICS = `
finance financial: money stock invest bank market fund revenue profit earnings budget currency economy interest_rate dividend asset
stock share equity: ticker nasdaq nyse dow earnings dividend portfolio etf market_cap shareholder valuation ipo
invest investment investor portfolio: stock bond fund etf return diversify retirement asset wealth
trading trader quant: backtest strategy forex option futures hedge arbitrage volatility signal momentum historical_prices sharpe moving_average
risk: exposure hedge drawdown loss volatility lose position_size stop_loss
crypto cryptocurrency: bitcoin ethereum btc eth coin token blockchain nft wallet defi altcoin
currency exchange_rate: dollar euro yen pound usd eur gbp jpy forex peso rupee yuan convert
loan mortgage credit: interest repayment borrow lender debt installment payment refinance
tax: vat irs deduction income_tax sales_tax levy
accounting bookkeeping: invoice expense ledger receipt payroll balance_sheet
insurance: premium policy coverage claim deductible
business company enterprise: corporate firm industry revenue competitor organization b2b ceo employee
startup founder: pitch investor seed venture runway burn fundraising mvp entrepreneur saas
market_size market_research: tam opportunity addressable demand segment big_market potential_customers
competitor competitive: rival competition positioning differentiate alternative compete stand_out
forecast projection: predict future outlook next_year runway
marketing advertising ad: campaign promote brand audience ppc conversion newsletter funnel copywriting
seo search_engine: rank ranking keyword google serp backlink meta_description organic traffic snippet sitemap rank_google search_results rank_higher blog_post click_rate search_term
sales crm: lead prospect cold_email outreach deal proposal follow pipeline
customer_support helpdesk: ticket complaint faq customer_service refund zendesk angry_customer canned_response reply_customer customer_question
social_media: twitter tweet instagram facebook linkedin tiktok reddit post follower hashtag influencer
email mail: inbox gmail outlook newsletter reply
message messaging chat: slack sms whatsapp telegram discord text
write writing writer copy content: blog article essay draft post prose story paragraph headline poem poetry speech letter eulogy haiku
rewrite paraphrase edit proofread: rephrase grammar tone polish reword humanize spelling robotic
summary summarize: tldr overview gist key_points main_points condense brief digest recap takeaway
translate translation: language english spanish french german chinese japanese korean italian portuguese russian arabic
language_learning: vocabulary grammar pronunciation fluent speak spanish french ielts toefl phrase
dictionary: definition meaning synonym word etymology
job career employment: hire hiring vacancy position resume cv salary interview recruit opening employer applicant internship freelance occupation
resume cv: cover_letter experience applicant
hr human_resources: hiring employee interview pto leave payroll offer_letter performance_review recruit staff
law legal: lawyer attorney court statute contract regulation lawsuit rights legislation liability sue terms_service privacy_policy license nda crime criminal
contract agreement: nda clause terms offer_letter sign
government politics political: election congress senate parliament vote policy bill president lobbying legislator minister
news headline: breaking current_events journalist press happening article latest today report newspaper
research academic scholarly: paper study journal citation literature publication arxiv pubmed thesis peer_reviewed scientific author bibliography
science scientific: physics chemistry biology experiment molecule theory genome gene dna protein cell chemical quantum
math mathematics calculator calculate: equation formula algebra calculus integral sum multiply divide percent arithmetic square_root solve compute
education course learn learning: class lesson tutor student teach curriculum university college school training certification exam study lecture online_course skill
quiz flashcard: trivia memorize spaced_repetition exam question revise
book reading: novel author literature fiction chapter ebook library read genre bestseller
history historical: ancient century era war empire civilization medieval past dynasty revolution
art artwork: painting museum artist gallery sculpture exhibition drawing masterpiece
image photo picture: photograph png jpg crop resize blur illustration wallpaper filter thumbnail logo graphic
design graphic: logo poster banner flyer template canva
video: youtube clip footage subtitle transcript film stream channel vlog
audio speech voice: transcribe narrate tts sound spoken mp3 aloud
podcast: episode listen host show
music song: playlist album artist band lyric spotify chord guitar piano genre melody track singer jazz rock pop concert compose quartet orchestra symphony violin drum
movie film tv entertainment: show series actor cinema netflix watch episode streaming comedy drama thriller documentary anime director
humor meme joke: funny gif laugh hilarious
game gaming: play player puzzle rpg console steam xbox playstation nintendo chess board_game multiplayer adventure quest card_game
puzzle riddle: crossword sudoku brain_teaser clue guess
story storytelling fiction: character plot narrative tale fantasy roleplay
sport: football soccer basketball baseball tennis hockey nba nfl league team match score player championship cricket golf tournament
fitness exercise workout: gym muscle cardio yoga training running weight strength stretch marathon jog swim cycling athlete squat
health medical medicine: doctor symptom disease treatment drug patient clinical hospital diagnosis therapy cancer medication illness vaccine flu virus pain hurt knee injury fever headache ache dentist allergy pregnant
mental_health wellbeing: stress anxiety mood meditation mindfulness sleep depression
nutrition diet: calorie protein meal vegan vegetarian carb healthy vitamin keto weight_loss gluten
recipe cooking cook food: dish ingredient bake meal dinner lunch breakfast cuisine dessert kitchen chicken pasta soup cake bread roast oven fry grill lamb beef fish rice sauce
restaurant dining: eat reservation table menu cafe cuisine dinner bar sushi pizza takeaway
drink beverage: wine beer cocktail coffee tea
travel trip tourism: vacation holiday hotel flight itinerary destination tour visit sightseeing attraction booking resort tourist abroad visa getaway beach cruise
hotel accommodation lodging: stay room hostel resort airbnb night
flight airline: airport fly plane airfare layover
transport transit: train bus subway metro taxi commute station ferry railway
car vehicle automotive: auto dealer driving suv truck tesla ev mileage sedan fuel petrol gas charger parking brake tire motorcycle bicycle bike mechanic
map location navigation: direction route address nearby near distance coordinate latitude longitude gps street place satellite
local nearby: near neighborhood area around city town
weather: forecast temperature rain snow wind humidity storm sunny umbrella climate cold hot degrees
environment climate: pollution air_quality carbon emission sustainable energy smog renewable
disaster: earthquake flood hurricane wildfire tsunami seismic quake magnitude
space astronomy: nasa planet mars moon star galaxy rocket satellite telescope astronaut orbit universe rover
astrology horoscope: zodiac tarot fortune aries taurus gemini leo virgo libra scorpio sagittarius capricorn aquarius pisces birth_chart
religion spiritual: bible quran prayer god faith scripture verse
shopping shop product ecommerce: buy purchase price store amazon cart order retail brand deal laptop headphone cheap affordable electronics
discount coupon deal: promo sale voucher offer bargain cashback save
review rating: opinion testimonial star feedback recommend
gift present: birthday anniversary christmas wedding valentine surprise mother father
fashion clothing: outfit dress wear shoe style shirt wardrobe jacket
beauty cosmetics: skincare makeup skin hair fragrance lipstick
real_estate property house housing home: apartment rent buy_house mortgage bedroom condo realtor landlord listing neighborhood lease flat
garden plant: flower soil grow watering seed houseplant vegetable fertilizer tomato lawn weed prune compost
pet animal: dog cat puppy vet breed bird bark kitten horse
family parenting: child kid baby toddler parent preschool
dating relationship: partner romantic love date
charity nonprofit: donate donation volunteer ngo philanthropy foundation cause
funding grant: scholarship subsidy fund sponsor
event ticket: concert festival show venue seat theater conference wedding party guest seating
calendar schedule: meeting appointment agenda availability reminder event
todo task reminder: checklist remind deadline habit productivity list
note notebook: jot notion memo journal obsidian write_down
time timezone clock: hour utc date
survey form questionnaire: poll respondent feedback
website site web: url link page domain homepage html blog internet online
domain_name: dns whois registrar tld
search lookup: find google internet browse query
delivery shipping: parcel package courier tracking freight
personality: mbti trait introvert temperament
qr barcode: scan code
ocr text_recognition: scanned handwriting extract_text image
home_repair diy: plumbing tap faucet sink roof furniture paint wall renovate carpentry toilet
craft hobby: knit sew crochet pottery woodworking origami scarf
construction civil_engineering: concrete steel beam masonry
farming agriculture: crop livestock harvest irrigation
`;

/** A developer's day has these too, so they never show that a task lies outside software. */
export const DESK_TOPICS = 'write rewrite summary note todo message email search website review calendar time'.split(
  ' ',
);
