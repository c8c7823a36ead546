still_cut: 共 {total} 行，此文件仅包含前 {shown} 行。请缩小问题范围以获取其余部分。
cut_name: "{name}-仅前{shown}行-共{total}行"
left_out: 无法读取 {project} 的数据：{reason}
