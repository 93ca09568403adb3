# Words that are added to the pattern files. An entry has the forms that its language's file lists.
#   greetings   What is said with an assistant's name, which replaces the *
#   assistants  Its names in the language's own script, and `syllables` to make up more
#   own_rooms   A room that is named after a person, who replaces the %
#   things      More words for things. One that the file has under another thing moves here.
assistants: [Jarvis, Nabu, Alexa, Siri, Google, Mycroft, Cortana, Bixby, Gemini, Rhasspy, Snips, Marvin, HAL,
  GLaDOS, Friday, Edith, Kitt, Tars, Skynet, Jeeves, Hubert, Winston, Watson, Sherlock, Merlin, Gandalf, Yoda,
  Athena, Hestia, Apollo, Atlas, Juno, Orion, Vega, Nova, Aura, Iris, Ada, Eva, Ava, Aria, Cleo, Mila, Nora,
  Olivia, Clara, Greta, Ingrid, Amelie, Yuki, Kenji, Mei, Priya, Omar, Igor, Pablo, Luigi, Hugo, Otto, Felix,
  Oscar, Milo, Leo, Max, Theo, Charlie, Frank, George, Henry, Albert, Sebastian, Mr Butler, Lady Grey, Pixel,
  Sparky, Gizmo, Cosmo, Ziggy, Pepper, Biscuit, Maple, Willow, Sage, Zephyr, Nimbus, Porcupine, Bumblebee,
  Homey, HomeBot, Domo, Casita, Hassio, Home Assistant, Assist, Assistant, Copilot, Robo, R2, Unit 7]
syllables: [a, al, an, ba, bel, bo, ca, cor, da, del, do, e, el, fi, fen, ga, gus, ha, i, ja, jo, ka, ki, ko, la,
  len, li, lu, ma, mi, mo, na, ne, nix, no, o, pa, pip, quin, ra, ri, ro, sa, sel, so, ta, ti, tor, u, va, vi,
  vox, wen, xa, yo, za, zu]
endings: [bot, tron, ix, ia, us, o, y, ie, a, on, " AI", " One"]
greetings: ["hey *", "hey *", "ok *", "okay *", "hi *"]
shops: [Aldi, Lidl, Costco, IKEA, Spar, Carrefour, Walmart, Tesco, Trader Joe's, Whole Foods, Kroger, Safeway,
  Sainsbury's, Waitrose, Asda, Publix, Wegmans, Loblaws, Coles, Rewe, Edeka, Kaufland, Netto, Penny, Coop, Auchan]
languages:
  de:
    greetings: ["hallo *", "he *", "du *"]
    own_rooms: ["%s Zimmer/in/%s Zimmer/in///aus", "Zimmer von %/im/Zimmer von %/ins/das/das/aus dem"]
    things:
      any_player: [Player/der/den/dem/vom/am/meinen/ein/jeden/auf dem, Mediaplayer/der/den/dem/vom/am/meinen/ein/jeden/auf dem,
        Medienplayer/der/den/dem/vom/am/meinen/ein/jeden/auf dem]
  en:
    greetings: ["hello *", "yo *"]
    own_rooms: ["%'s room/in/", "%'s room/in/", "%s room/in/", "%'s bedroom/in/"]
    things:
      any_player: [media player, player, +media players, +players]
      spotlight: [+cans, +ceiling cans, +pots, +high hats, +eyeballs, +track heads]
      ceiling_light: [flush mount, +overheads, +troffers]
      cabinet_light: [+undercabinets, +pucks]
      mirror_light: [vanity]
      floodlight: [+floods]
      wall_light: [+wall sconces, +uplighters]
  es:
    greetings: ["oye *", "hola *", "ey *"]
    own_rooms: ["cuarto de %/el/en el/del/al", "habitación de %/la/en la/de la/a la"]
    things: {any_player: [reproductor/el/o/del/al/, reproductor multimedia/el/o/del/al/]}
  fr:
    greetings: ["dis *", "hé *", "salut *"]
    own_rooms: ["chambre de %/la/dans la/de la/dans la"]
    things:
      any_player: [lecteur/le/du/au/mon/un/tout/quel/ce/, lecteur multimédia/le/du/au/mon/un/tout/quel/ce/]
  it:
    greetings: ["ehi *", "ciao *", "senti *"]
    own_rooms: ["camera di %/in/nella/della/la", "stanza di %/nella/nella/della/la"]
    things:
      any_player: [lettore/il/del/al/sul/dal/nel/o/lo, lettore multimediale/il/del/al/sul/dal/nel/o/lo,
        media player/il/del/al/sul/dal/nel/o/lo]
  ja:
    greetings: ["ねえ*", "ねぇ*", "ヘイ*", "オッケー*", "OK*", "*さん", "*ちゃん", "*くん"]
    assistants: [アレクサ, ジャービス, ナブ, シリ, グーグル, クローバ, アシスタント, さくら, ひかり, ハル]
    syllables: [ア, エ, カ, キ, コ, サ, シ, ジ, ソ, タ, ト, ナ, ニ, ノ, バ, ピ, マ, ミ, モ, ユ, ラ, リ, ル, レン, ロー]
    own_rooms: ["%の部屋"]
    things: {any_player: [プレーヤー, メディアプレーヤー, プレイヤー, メディアプレイヤー]}
  nl:
    greetings: ["hé *", "hoi *", "oké *"]
    own_rooms: ["kamer van %/in de/de", "%s kamer/in/"]
    things: {any_player: [mediaspeler/de/die, speler/de/die]}
  pl:
    greetings: ["hej *", "okej *", "cześć *"]
    own_rooms: ["pokój %/w/pokoju %/do/pokoju %/pokoju %/pokój %"]
    things: {any_player: [odtwarzacz/odtwarzacz/odtwarzacza/odtwarzaczu/odtwarzaczem/y/jest/ten]}
  pt:
    greetings: ["ei *", "olá *", "oi *", "ó *"]
    own_rooms: ["quarto do %/o/do/no/para o", "quarto da %/o/do/no/para o"]
    things:
      any_player: [player/o/do/no/para o/todo/dois/algum/meu/esse, reprodutor/o/do/no/para o/todo/dois/algum/meu/esse,
        leitor multimédia/o/do/no/para o/todo/dois/algum/meu/esse]
  ru:
    greetings: ["эй *", "окей *", "привет *", "слушай *"]
    assistants: [Алиса, Маруся, Джарвис, Набу, Салют, Афина, Сири, Алекса, Олег, Домовой, Пятница, Дживс]
    syllables: [а, бо, ва, ви, гри, да, же, зо, ка, ки, ла, ли, ма, ми, на, ни, ро, са, ся, ти, фи, ша, юр]
    own_rooms: ["комната %/в/комнате %/в/комнату %/комнаты %"]
    things: {any_player: [плеер/плеер/плеера/плеере///ся, медиаплеер/медиаплеер/медиаплеера/медиаплеере///ся]}
  sv:
    greetings: ["hej *", "okej *", "hallå *"]
    own_rooms: ["%s rum/%s rum/i/%s rum"]
    things: {any_player: [mediaspelare/mediaspelaren/någon/min, spelare/spelaren/någon/min]}
  zh:
    greetings: ["嘿*", "你好*", "嗨*", "*你好", "*同学"]
    assistants: [小爱, 小度, 小度小度, 天猫精灵, 小艺, 小布, 小智, 贾维斯, 管家, 小助手, 叮咚]
    syllables: [小, 小, 小, 阿, 艾, 贝, 迪, 菲, 卡, 可, 乐, 莉, 露, 美, 米, 娜, 妮, 诺, 奇, 思, 微, 星, 雅, 优]
    own_rooms: ["%的房间", "%房间"]
    things: {any_player: [播放器, 媒体播放器]}
