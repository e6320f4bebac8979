import { anyOf, type Leanings } from '../phrasebook.ts';
import { PACKAGE, PLATFORM, RUNTIME } from '../terms.ts';

export const LEANINGS: Leanings = {
  unless: anyOf`ボタン|アイコン|画像|色|レイアウト|崩れ|スクロール|アニメ|真っ白|文字化け|重複|並び|ソート|警告|リファクタ|nan|undefined`,
  pairs: [
    ['auth', anyOf`だけ|のみ|しか|以外`, anyOf`自分の|見(?:られ|れ|え)|閲覧|(?:編集|削除|承認|操作)でき`],
    ['auth', anyOf`トークン|キー|アカウント|cookie`, anyOf`(?:なし|無し|なくて|切れ)で?も`],
    ['auth', anyOf`回(?:間違|失敗)|全(?:端末|デバイス)|ロール`, anyOf`ロック|無効|切断|ごとに|付与`],
    [
      'security',
      anyOf`入力|パラメータ|ファイル名|パス|html|sql|アップロード`,
      anyOf`そのまま(?:表示|埋|渡|実行|連結)|エスケープ|危険|安全|サーバー.{0,3}ファイル|文字列(?:連結|結合)`,
    ],
    ['security', anyOf`強制|のみ許可|だけ許可|拒否|遮断|ブロック`, anyOf`443|http|\bip\b|オリジン|ドメイン|海外`],
    [
      'secrets',
      anyOf`接続先|接続情報|(?:db|smtp).{0,8}(?:パス|アカウント)|キー|トークン`,
      anyOf`環境変数|丸見え|見えて|(?:ソース|コード)(?:に|から)`,
    ],
    [
      'dependencies',
      anyOf`${PACKAGE}|ライブラリ|プラグイン|フレームワーク`,
      anyOf`バージョン|組み込|選[んび]|から\s*¤|[にへ]移[しす]`,
    ],
    [
      'release',
      anyOf`(?:新|rc|パッチ|正式|ベータ|次の|修正)(?:版|バージョン)`,
      anyOf`出[しす]|公開|配[布信]|サーバーに|届け`,
    ],
    [
      'ci',
      anyOf`ビルド|gitlab|github|プルリク|\bpr\b|毎晩`,
      anyOf`落として|失敗させ|ジョブ|自動|テスト[をが].{0,3}(?:回|走|実行)`,
    ],
    ['runtime', anyOf`\b${RUNTIME}[\s:]*v?\d|dockerfile`, anyOf`使[ういっ]|にして|最新|バージョン`],
    ['cross-platform', anyOf`\b${PLATFORM}|\bos\b`, anyOf`だけ|のみ|でも|によって|動か|両方`],
    ['governance', anyOf`監査|証跡|ルール|ポリシー`, anyOf`誰が|エージェント|claude|マージ`],
  ],
};
