import { anyOf, type Leanings } from '../phrasebook.ts';
import { PACKAGE, PLATFORM, RUNTIME } from '../terms.ts';

export const LEANINGS: Leanings = {
  unless: anyOf`按钮|图标|图片|头像|颜色|样式|布局|下拉|滚动|动画|空白|乱码|重复|排序|分页|太慢|卡顿|警告|重构|重命名|输入框|nan|undefined`,
  pairs: [
    [
      'auth',
      anyOf`只能|只许|仅能|不该|不应该?|不允许|不准|不能让|别让|不要让|禁止|除了`,
      anyOf`自己|[看查]|访问|删|编辑|导出|下载|审批|进入`,
    ],
    ['auth', anyOf`角色|管理员|不同的人|后台`, anyOf`看到不同|区分|分配|才能|可见|专用|谁`],
    ['auth', anyOf`不带|没有|没带|不传|不用|过期的?|伪?假的`, anyOf`(?:token|cookie|\bkey\b|账号).{0,6}(?:也|还|照样)`],
    [
      'auth',
      anyOf`(?:微信|钉钉|飞书|谷歌|苹果|github|google|公司|企业|域)的?\s*账[号户]|所有设备|输错|试错`,
      anyOf`进|用|下线|退出|锁|绑定`,
    ],
    [
      'security',
      anyOf`富文本|html|输入|参数|文件名|路径|上传|sql`,
      anyOf`没(?:有|做)?(?:过滤|转义)|直接(?:渲染|拼|执行)|不安全|危险|系统文件`,
    ],
    ['security', anyOf`强制|只允许|只接受|拒绝|拦截|屏蔽`, anyOf`443|http|\bip\b|来源|域名|国外|海外|外部请求`],
    ['auth', anyOf`用户\s*id|本地存储|localstorage`, anyOf`请求体|会话|就能用`],
    ['security', anyOf`接口|响应`, anyOf`不该返回|多返回|不应该?返回`],
    [
      'secrets',
      anyOf`\bkey\b|token|(?:smtp|数据库|redis|邮箱|oss)\s*的?账[号户]`,
      anyOf`看到|拿掉|挪|抽出|移出|源码|外泄`,
    ],
    [
      'dependencies',
      anyOf`${PACKAGE}|[的个]\s*(?:库|包|插件|框架)|能更新的`,
      anyOf`上一?个版本|[新旧老]版本|接进|引进|都更新|升一?下|停更|没人维护`,
    ],
    [
      'release',
      anyOf`(?:新|补丁|小|大|正式|测试|这个?|一个?)版本?|这个修复|放量`,
      anyOf`^[出发推]|发出去|[放传推]到.{0,3}(?:服务器|线上|商店)|给用户|\d+%`,
    ],
    [
      'ci',
      anyOf`构建|gitlab|github|\b[pm]r\b|每[天晚].{0,3}自动(?=跑)`,
      anyOf`就?让.{0,3}失败|任务|自动|跑.{0,8}测试|阶段`,
    ],
    ['hooks', anyOf`不[让许准能]提交|拒绝提交|阻止提交|不[让许准]\s*(?:push|推)`, anyOf`就|如果|没过|不过|失败`],
    ['runtime', anyOf`\b${RUNTIME}[\s:]*v?\d|dockerfile|镜像`, anyOf`用|改成|最新|精简|版本`],
    ['cross-platform', anyOf`\b${PLATFORM}|苹果系统|操作系统`, anyOf`也|只有|不行|跑不|不一样|都能|用户`],
    ['governance', anyOf`审计|留痕|管理员的?操作|追责|规则|策略`, anyOf`谁|记录|智能体|claude|合并`],
  ],
};
